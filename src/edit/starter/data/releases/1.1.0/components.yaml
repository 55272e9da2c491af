# `relbook set NAME=VERSION` changes a version here while the release is a draft.
- {group: Core, name: Runtime, version: 5.0.0}
- {group: Core, name: Compiler, version: 7.3.0}
- {group: Libraries, name: MathLib, version: 2.6.0}
- group: Tools
  # A URL takes substitutions, so it stays right when this file is copied to the next release.
  name: {name: Profiler, url: "https://example.org/acme/docs/{{ release.version }}/profiler"}
  version: 0.9.0
