"""Uses `reenact mcp` through the official Python client, and measures what a call costs.

    pip install mcp
    python docs/mcp_client.py target/debug/reenact target/sample
"""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from mcp import Client, StdioServerParameters

REPORT = "Crashes every time I save an item with the quantity left blank."
ACTIONS = [
    {"action": "tap", "label": "Start empty"},
    {"action": "tap", "label": "Add item"},
    {"action": "erase", "id": "quantity"},
    {"action": "tap", "label": "Save"},
]
ROUNDS = 25


async def main(reenact, samples, folder):
    buggy, fixed = str(samples / "pantry.apk"), str(samples / "pantry-fixed.apk")
    server = StdioServerParameters(command=str(reenact), args=["mcp"], cwd=folder)
    async with Client(server) as client:
        overheads = {}

        async def progress(seconds, total, message):
            print(f"  {seconds:.1f} s: {message}")

        async def call(tool, **arguments):
            started = time.perf_counter()
            result = await client.call_tool(tool, arguments, progress_callback=progress)
            millis = (time.perf_counter() - started) * 1000
            assert not result.is_error, result.content[0].text
            if device := (result.meta or {}).get("reenact/deviceMs"):
                overheads.setdefault(tool, []).append((millis - device, millis))
            return result

        found = (await call("reproduce", apk=buggy, text=REPORT)).structured_content
        print(found["verdict"], found["failure"]["app_frame"])
        for apk in buggy, fixed:
            replay = await call("replay", apk=apk, flow=found["flow"])
            print(Path(apk).name, replay.structured_content["outcome"])

        await call("open", apk=buggy)
        for _ in range(ROUNDS):
            await call("reset")
            await call("screen")
            await call("screenshot")
            told = [(await call("act", **action)).content[0].text for action in ACTIONS]
            assert "The app failed: NumberFormatException" in told[-1], told[-1]
        print(*told, (await call("save_flow")).content[0].text, sep="\n\n")

        for tool in "act", "screen", "screenshot", "reset":
            overhead, whole = zip(*overheads[tool])
            print(
                f"{tool}: {len(whole)} calls, median {statistics.median(whole):.1f} ms; overhead:"
                f" median {statistics.median(overhead):.1f} ms, most {max(overhead):.1f} ms"
            )


with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), scratch))
