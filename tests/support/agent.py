"""Calling the MCP tools through the SDK's own client."""

import asyncio
import json

from mcp import Client

from amem_desktop.integrations.mcp_server import make_server


class Agent:
    def __init__(self, engine, choice, name="Scout"):
        self.server = make_server(engine, choice, name)

    def __call__(self, name, /, fails=False, **arguments):
        [result] = self.results([(name, arguments)])
        assert result.is_error == fails, result.content
        return result.content[0].text if fails else json.loads(result.content[0].text)

    def results(self, calls):
        async def run(client):
            return [await client.call_tool(name, arguments) for name, arguments in calls]

        return self.with_client(run)

    def tools(self):
        return self.with_client(lambda client: client.list_tools()).tools

    def with_client(self, use):
        async def connected():
            async with Client(self.server) as client:
                return await use(client)

        return asyncio.run(connected())
