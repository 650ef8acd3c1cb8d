"""A slow PNG decoder that shares nothing with Pillow, to check pages against."""

import struct
import zlib

import numpy as np

CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
# The first column, first row, column step and row step of each pass.
ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]


def chunks(png):
    found, position = {}, 8
    while position < len(png):
        length, name = struct.unpack_from(">I4s", png, position)
        found[name] = found.get(name, b"") + png[position + 8 : position + 8 + length]
        position += length + 12
    return found


def on_white(png):
    """Red, green and blue from 0 to 255, unrounded."""
    parts = chunks(png)
    width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", parts[b"IHDR"])
    samples = np.zeros((height, width, CHANNELS[kind]), int)
    stream = iter(zlib.decompress(parts[b"IDAT"]))
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        _fill(samples[top::down, left::across], stream, depth)
    colour, alpha = _colour_and_alpha(samples, parts, kind, 2**depth - 1)
    return np.broadcast_to(255 * (colour * alpha + 1 - alpha), (height, width, 3))


def _colour_and_alpha(samples, parts, kind, brightest):
    if kind == 3:
        palette = np.array(list(parts[b"PLTE"])).reshape(-1, 3)
        alphas = np.array(list(parts.get(b"tRNS", b"").ljust(256, b"\xff")))
        return palette[samples[..., 0]] / 255, alphas[samples] / 255
    if kind in (4, 6):
        return samples[..., :-1] / brightest, samples[..., -1:] / brightest
    clear = np.frombuffer(parts[b"tRNS"], ">u2") if b"tRNS" in parts else -1
    return samples / brightest, (samples != clear).any(axis=2, keepdims=True)


def _fill(samples, stream, depth):
    _, width, channels = samples.shape
    line = [0] * -(-width * channels * depth // 8)
    for row in samples if width else []:
        line = _unfiltered(stream, line, max(channels * depth // 8, 1))
        bits = np.unpackbits(np.array(line, np.uint8))[: row.size * depth]
        row[:] = bits.reshape(width, channels, depth) @ 2 ** np.arange(depth)[::-1]


def _unfiltered(stream, above, step):
    method, line = next(stream), []
    for index, up in enumerate(above):
        left, corner = (line[index - step], above[index - step]) if index >= step else (0, 0)
        predictions = (0, left, up, (left + up) // 2, _paeth(left, up, corner))
        line.append((next(stream) + predictions[method]) % 256)
    return line


def _paeth(left, up, corner):
    return min((left, up, corner), key=lambda near: abs(left + up - corner - near))
