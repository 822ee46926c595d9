"""Exports with pictures and documents in them."""

import io
import json
import subprocess
import zipfile

from PIL import Image, ImageDraw, ImageFont

ASSET = "file-Ab3dEf6hIj9kLm2nOp5qRs"


def screenshot(*lines, size=(760, 220), kind="PNG"):
    font = ImageFont.truetype(subprocess.getoutput("fc-match -f '%{file}' 'sans:lang=ko'"), 26)
    picture = Image.new("RGB", size, "white")
    ImageDraw.Draw(picture).multiline_text((24, 30), "\n".join(lines), "black", font, spacing=22)
    picture.save(encoded := io.BytesIO(), kind)
    return encoded.getvalue()


def pointer(asset=ASSET, **fields):
    return {
        "content_type": "image_asset_pointer",
        "asset_pointer": f"file-service://{asset}",
    } | fields


def chatgpt_export(path, messages, files):
    """Each message is a role, its parts and, if it has any, its metadata."""
    mapping = {
        f"m{number}": {
            "parent": f"m{number - 1}" if number else None,
            "message": {
                "id": f"m{number}",
                "author": {"role": role},
                "create_time": 1_750_000_000 + 20 * number,
                "content": {"content_type": "multimodal_text", "parts": parts},
                "metadata": dict(*metadata),
            },
        }
        for number, (role, parts, *metadata) in enumerate(messages)
    }
    chat = {"id": "c1", "title": "Kiln error", "mapping": mapping, "current_node": [*mapping][-1]}
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("conversations.json", json.dumps([chat]))
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def kiln_export(folder, content=None):
    messages = [
        ("user", [pointer(), "What does this panel of my kiln mean?"]),
        ("assistant", ["The sensor wire has come loose, so tighten it."]),
    ]
    content = content or screenshot("Thermocouple fault", "냉각수 온도를 확인하세요")
    return chatgpt_export(folder / "export.zip", messages, {f"{ASSET}-panel.png": content})
