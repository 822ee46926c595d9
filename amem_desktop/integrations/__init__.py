"""The ways in for other programs: Python, MCP and LangGraph."""
