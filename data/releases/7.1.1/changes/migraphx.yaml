component: MIGraphX
fixed:
  - "`make check` failed on gfx1201."
