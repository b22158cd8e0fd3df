"""Both libraries behind one face, so that each behaviour is written once.

The face is the Python library's, with two changes: every call is awaited, and so is an attribute, as
`await client.get("state")`.
"""
import asyncio
import inspect
import itertools
import json
import re
from pathlib import Path

import oncemore
import oncemore.testing


class Failure(Exception):
    def __init__(self, message, code=None, status=None):
        super().__init__(message)
        self.code, self.status = code, status


class Local:
    def __init__(self, target):
        self.target = target

    async def get(self, name):
        value = getattr(self.target, name)
        return Local(value) if name == "backend" else vars(value) if isinstance(value, oncemore.Place) else value

    async def next(self):
        try:
            update = await anext(self.target, None)
        except oncemore.RequestError as error:
            raise Failure(str(error), error.code) from error
        return update and Local(update)

    def __getattr__(self, name):
        async def call(*parameters, **fields):
            try:
                result = getattr(self.target, name)(*parameters, **fields)
                result = await result if inspect.isawaitable(result) else result
            except (oncemore.RequestError, oncemore.ApiError, RuntimeError) as error:
                raise Failure(str(error), getattr(error, "code", None), getattr(error, "status", None)) from error
            return result if isinstance(result, (dict, list, bool, type(None))) else Local(result)
        return call


class Python:
    async def __aenter__(self):
        self.servers, self.clients = [], []
        return self

    async def __aexit__(self, *exception):
        for client in self.clients:
            await client.close()
        for server in self.servers:
            await server.stop()

    async def start_server(self, **options):
        self.servers.append(await Local(oncemore.testing).start_server(**options))
        return self.servers[-1]

    async def connect(self, address, **options):
        self.clients.append(await Local(oncemore).connect(address, **options))
        return self.clients[-1]

    async def new_backend(self, address, token, **options):
        return Local(oncemore.Backend(address, token, **options))

    async def hear(self, client):
        self.heard = []
        client.target.on_message(self.heard.append)
        return Local(self)

    async def all(self):
        await asyncio.sleep(0)
        return self.heard

    async def until_outcome(self, client):
        return await client.until(lambda state: state.get("battle", {}).get("outcome"))


def camel(name):
    return re.sub("_(.)", lambda found: found[1].upper(), name)


class Remote:
    def __init__(self, puppet, number):
        self.puppet, self.number = puppet, number

    async def get(self, name):
        return await self.puppet.send(object=self.number, member=camel(name))

    def __getattr__(self, name):
        async def call(*parameters, **fields):
            if "patience" in fields:
                fields["patienceMs"] = fields.pop("patience") * 1000
            given = [each.number if isinstance(each, Remote) else each for each in parameters]
            return await self.puppet.send(object=self.number, member=camel(name),
                                          parameters=given + [fields] * bool(fields))
        return call


class JavaScript(Remote):
    def __init__(self):
        super().__init__(self, 0)
        self.ids, self.waiting = itertools.count(), {}

    async def __aenter__(self):
        self.process = await asyncio.create_subprocess_exec(
            "node", Path(__file__).with_name("puppet.js"), stdin=-1, stdout=-1, limit=2**24)
        self.reader = asyncio.create_task(self.read())
        return self

    async def __aexit__(self, *exception):
        self.process.stdin.close()
        await self.reader
        assert await self.process.wait() == 0

    async def read(self):
        async for line in self.process.stdout:
            answer = json.loads(line)
            if not (waiter := self.waiting.pop(answer["id"])).done():
                waiter.set_result(answer)

    async def send(self, **call):
        id = next(self.ids)
        self.waiting[id] = asyncio.get_running_loop().create_future()
        self.process.stdin.write(json.dumps({"id": id, **call}, default=str).encode() + b"\n")
        answer = await self.waiting[id]
        if "error" in answer:
            raise Failure(**answer["error"])
        return Remote(self, answer["object"]) if "object" in answer else answer.get("value")
