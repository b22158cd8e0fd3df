"""Turns protocol/description into C, TypeScript, Python, a JSON Schema and the reference."""
