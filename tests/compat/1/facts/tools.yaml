# yaml-language-server: $schema=tools.schema.json
- {name: lens, version: 1.10}
- {name: probe, version: 1.9}
