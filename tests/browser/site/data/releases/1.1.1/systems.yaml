- gpu: '<img src=x onerror=alert(1)> | "A" & =1+1 {{ x }}'
  os: <i>Linux</i>
  note: See [the words](/words).
