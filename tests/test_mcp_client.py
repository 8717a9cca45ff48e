"""The official client calls every tool, over both transports and in both eras."""

import asyncio
import sys
import unittest

from .support import ROOT
from .test_http import ServerTest
from .test_mcp import EVERY_TOOL

try:
    import mcp
except ImportError:
    mcp = None


@unittest.skipUnless(mcp, "needs the mcp package")
class OfficialClient(ServerTest):
    def over_stdio(self):
        launcher = str(ROOT / "mcp_server.py")
        return mcp.StdioServerParameters(
            command=sys.executable, args=[launcher], env=self.environment()
        )

    def over_http(self):
        self.serve()
        return f"http://127.0.0.1:{self.port}/mcp?token={self.token}"

    async def use_everything(self, server, mode, version):
        async with mcp.Client(server, mode=mode) as client:
            self.assertEqual(client.protocol_version, version)
            listed = await client.list_tools()
            self.assertCountEqual([tool.name for tool in listed.tools], EVERY_TOOL)
            for name, arguments in EVERY_TOOL.items():
                result = await client.call_tool(name, arguments)
                self.assertFalse(result.is_error, result)
            recalled = await client.call_tool("memory_recall", {"query": "芫荽"})
            self.assertIn("我特别讨厌香菜", recalled.content[0].text)
            self.assertTrue((await client.call_tool("memory_pin", {"id": 99})).is_error)
            [resource] = (await client.list_resources()).resources
            [prompt] = (await client.list_prompts()).prompts
            self.assertEqual(
                (await client.read_resource(resource.uri)).contents[0].text,
                (await client.get_prompt(prompt.name)).messages[0].content.text,
            )

    def test_stdio_legacy(self):
        asyncio.run(self.use_everything(self.over_stdio(), "legacy", "2025-11-25"))

    def test_stdio_modern(self):
        asyncio.run(self.use_everything(self.over_stdio(), "2026-07-28", "2026-07-28"))

    def test_stdio_discovers_the_modern_revision(self):
        asyncio.run(self.use_everything(self.over_stdio(), "auto", "2026-07-28"))

    def test_http_legacy(self):
        asyncio.run(self.use_everything(self.over_http(), "legacy", "2025-11-25"))

    def test_http_modern(self):
        asyncio.run(self.use_everything(self.over_http(), "2026-07-28", "2026-07-28"))
