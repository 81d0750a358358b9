"""The tags and streams of sound and video, through FFmpeg."""

import json

from .common import Fields, Source, pruned
from .readers import FILE, run_reader
from .units import number, tidy, whole

#: The tags that programs add automatically to every file they write. The view leaves them out.
STAMPS = ("encoder", "major_brand", "minor_version", "compatible_brands", "handler_name", "vendor_id", "duration")


def tags_of(owner: Fields) -> Fields:
    return dict(sorted((key.lower(), it) for key, it in owner.get("tags", {}).items() if key.lower() not in STAMPS))


def view(source: Source) -> Fields:
    local = ["-v", "error", "-protocol_whitelist", "file"]
    shown = ["-show_format", "-show_streams", "-show_chapters"]
    probed = json.loads(run_reader(source, ["ffprobe", *local, "-of", "json", *shown, FILE], "ffmpeg"))
    hashing = ["ffmpeg", *local, "-i", FILE, "-map", "0", "-c", "copy", "-f", "streamhash", "-"]
    digests = run_reader(source, hashing, "ffmpeg").splitlines()
    tags, streams = tags_of(probed["format"]), []
    for stream, digest in zip(probed["streams"], digests, strict=False):
        # Some containers store the file's tags on its only stream, so those count as the file's.
        own = {} if len(probed["streams"]) == 1 else tags_of(stream)
        tags |= {} if own else tags_of(stream)
        numbers = {
            name: whole(str(stream.get(name))) or None for name in ("width", "height", "channels", "sample_rate")
        }
        named = {"kind": stream.get("codec_type"), "codec": stream.get("codec_name")}
        streams.append(pruned({**named, **numbers, "tags": own, "content": f"sha256:{digest.partition('=')[2][:20]}"}))
    chapters = [{"start": tidy(number(it.get("start_time"))), **tags_of(it)} for it in probed["chapters"]]
    seconds = tidy(number(probed["format"].get("duration")))
    return {"tags": tags, "seconds": seconds, "streams": streams, **pruned({"chapters": chapters})}
