# Model-written and unpiloted.
# Generator: resourcefulness, difficulty 3.
kind: graded
criteria:
- description: Listed things reach three metres down, such as by lowering something on the wool. The
    hanger alone is too short.
  points: 50
- description: Listed things could take hold of the keys, such as the hanger or a bent spoon used
    as a hook. Any workable way counts, but neither is a magnet.
  points: 50
area: invention
family: fix-keys-on-a-ledge
language: en
