"""A real vision model as a native subject, on the CPU. It needs torch, transformers and pillow."""

import argparse
import io

from native_subject import serve
from PIL import Image
from transformers import AutoModelForImageTextToText, AutoProcessor

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("port", type=int)
parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct", help="or a folder")
parser.add_argument("--temperature", type=float, default=0)
options = parser.parse_args()

# Splitting a page into tiles shows the model more detail, but takes many times as long.
processor = AutoProcessor.from_pretrained(options.model, do_image_splitting=False)
model = AutoModelForImageTextToText.from_pretrained(options.model, dtype="float32")
sampling = {"do_sample": True, "temperature": options.temperature} if options.temperature else {}


def answer(png: bytes, instruction: str) -> str:
    turn = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": instruction}]}
    # So small a model mostly reads the page aloud, unless its reply is begun for it.
    prompt = processor.apply_chat_template([turn], add_generation_prompt=True) + " ANSWER:"
    page = Image.open(io.BytesIO(png)).convert("RGB")
    given = processor(text=prompt, images=[page], return_tensors="pt")
    tokens = model.generate(**given, max_new_tokens=12, **sampling)
    reply = processor.decode(tokens[0, given["input_ids"].shape[1] :], skip_special_tokens=True)
    return "ANSWER: " + reply.strip().partition("\n")[0]


serve(answer, options.port, options.model)
