"""Calls every tool, resource and prompt of `pde serve` with the official SDK, in both eras.

The SDK checks each structured reply against its tool's output schema. Usage: mcp_client.py PDE
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from jsonschema import validate  # type: ignore[import-untyped]
from mcp import Client, StdioServerParameters
from mcp.types import TextContent, TextResourceContents

REQUEST = "Migrate the database schema, then test the rollback"
SKILL = """---
name: migrations
description: Migrate a database schema safely, with a rollback
---
Expand, then contract.
"""
REPLY = {
    "primary": {"action": "migrate", "target": "the schema"},
    "actionStack": [{"text": "Test the rollback", "direction": "west"}],
}
ERAS = {"legacy": "2025-11-25", "auto": "2026-07-28"}


class Caller:
    """Calls tools, and remembers which."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.called: set[str] = set()

    async def __call__(self, tool: str, /, **arguments: Any) -> Any:
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, (tool, result.content)
        assert isinstance(result.content[0], TextContent) and result.content[0].text
        self.called.add(tool)
        return result.structured_content


async def use_skills(call: Caller) -> None:
    aligned = await call("pde_align", draft="- Migrate the database schema\n- Water the ferns")
    assert [task["matched"] for task in aligned["tasks"]] == [True, False]
    skill = await call("pde_skill", name=aligned["tasks"][0]["matches"][0]["name"])
    assert skill["content"] == SKILL


async def use_plans(call: Caller) -> None:
    assert (await call("pde_align", draft="- Migrate the database schema", brief=True))["entries"]
    assert (await call("pde_check", draft="- Migrate the database schema"))["passed"]
    plan = await call("pde_plan", prompt=REQUEST, stages=True)
    assert plan["plan"]["waves"] == [[1], [2]]
    prompt = await call("pde_decompose", prompt=REQUEST, parent_pde_id=plan["id"])
    child = await call(
        "pde_parse_response",
        llm_response=f"Here it is:\n```json\n{json.dumps(REPLY)}\n```",
        original_prompt=prompt["original_prompt"],
        parent_pde_id=prompt["parent_pde_id"],
    )
    assert (await call("pde_get", id=child["id"]))["result"] == child["result"]
    assert (await call("pde_list", parent_id=plan["id"]))["records"][0]["id"] == child["id"]
    assert [record["depth"] for record in (await call("pde_tree"))["records"]] == [0, 1]
    assert (await call("pde_validate_plan", planId=plan["planId"]))["isValid"]
    assert (await call("pde_tick", id=plan["id"], actions=[1]))["ready"] == [2]
    assert (await call("pde_next", id=plan["id"]))["done"] == 1
    assert "- [x] Migrate" in (await call("pde_export_markdown", id=plan["id"]))["markdown"]
    lesson = await call("pde_learn", text="Back up the table before it is migrated")
    assert lesson["file"].startswith(".agents/learnings/")
    assert (await call("pde_project_status"))["all"]["phases"] == 1


async def use_workflows(call: Caller) -> None:
    task = "Fix a small bug in the upload form"
    found = await call("get_available_workflows", task_description=task)
    workflow = found["workflows"][0]["id"]
    run = await call("select_workflow", workflow_id=workflow, task_description=task)
    step = await call("get_next_step", workflow_id=workflow, current_step=0)
    assert (step["run_id"], step["currentStep"]["stepNumber"]) == (run["run_id"], 1)


async def use_resources(client: Client, call: Caller) -> int:
    contents = {}
    for resource in (await client.list_resources()).resources:
        (content,) = (await client.read_resource(resource.uri)).contents
        assert isinstance(content, TextResourceContents)
        contents[resource.name] = json.loads(content.text)
    stored = await call("pde_get", id="latest")
    validate(stored["result"], contents["decomposition-result"]["jsonSchema"])
    assert list(contents["directions"]) == ["east", "south", "west", "north"]
    assert list(contents["medicine-wheel"]) == ["EAST", "SOUTH", "WEST", "NORTH"]
    return len(contents)


async def use_prompts(client: Client) -> int:
    prompts = (await client.list_prompts()).prompts
    for prompt in prompts:
        arguments = {item.name: REQUEST for item in prompt.arguments or [] if item.required}
        (message,) = (await client.get_prompt(prompt.name, arguments)).messages
        assert isinstance(message.content, TextContent) and REQUEST in message.content.text
    assert prompts
    return len(prompts)


async def check(pde: str, mode: str, scratch: Path) -> None:
    project, env = scratch / "project", {"HOME": str(scratch)}
    skill = project / ".claude/skills/migrations/SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text(SKILL)
    (project / ".planning").mkdir()
    (project / ".planning/ROADMAP.md").write_text("# Roadmap\n\n### Phase 1: Schema\n")
    server = StdioServerParameters(command=pde, args=["serve"], cwd=project, env=env)
    async with Client(server, mode=mode, read_timeout_seconds=60) as client:
        assert client.protocol_version == ERAS[mode], client.protocol_version
        listed = {tool.name for tool in (await client.list_tools()).tools}
        assert (await client.call_tool("pde_get", {"id": "none"})).is_error
        call = Caller(client)
        for use in (use_skills, use_plans, use_workflows):
            await use(call)
        assert call.called == listed, f"listed or called, but not both: {call.called ^ listed}"
        resources, prompts = await use_resources(client, call), await use_prompts(client)
    print(f"{ERAS[mode]}: called {len(listed)} tools, {resources} resources, {prompts} prompt")


def main() -> None:
    for mode in ERAS:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(check(str(Path(sys.argv[1]).resolve()), mode, Path(scratch)))


if __name__ == "__main__":
    main()
