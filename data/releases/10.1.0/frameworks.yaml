_frameworks:
  - &pytorch {name: PyTorch, url: "https://rocm.docs.amd.com/projects/ai-ecosystem/en/latest/frameworks/pytorch/install.html"}
  - &jax {name: JAX, url: "https://rocm.docs.amd.com/projects/ai-ecosystem/en/latest/frameworks/jax/install.html"}
  - &tensorflow {name: TensorFlow, url: "https://rocm.docs.amd.com/projects/ai-ecosystem/en/latest/frameworks/tensorflow/install.html"}
  - &vllm {name: vLLM, url: "https://rocm.docs.amd.com/projects/ai-ecosystem/en/latest/inference/vllm.html"}
  - &sglang {name: SGLang, url: "https://rocm.docs.amd.com/projects/ai-ecosystem/en/latest/inference/sglang.html"}
  - &onnx {name: ONNX Runtime, url: "https://rocm.docs.amd.com/projects/ai-ecosystem/en/latest/inference/onnxruntime.html"}
  - &migraphx {name: MIGraphX, url: "https://rocm.docs.amd.com/projects/ai-ecosystem/en/latest/inference/migraphx.html"}

rows:
  - {framework: *pytorch, version: 2.14.0, os: Linux, python: [3.14, 3.13, 3.12, 3.11, 3.10]}
  - {framework: *pytorch, version: 2.14.0, os: Windows, python: [3.14, 3.13, 3.12, 3.11]}
  - framework: *pytorch
    version: [2.13.0, 2.12.0]
    os: Linux
    python: [3.14, 3.13, 3.12, 3.11, 3.10]
    only: AMD Instinct

  - framework: *jax
    version: 0.11.1
    os: Linux
    python: [3.14, 3.13, 3.12]
    only: [gfx950, gfx942, gfx90a, gfx1200, gfx1201, gfx1100, gfx1101, gfx1102]
  - {framework: *jax, version: 0.11.0, os: Linux, python: [3.14, 3.13, 3.12], only: [gfx950, gfx942, gfx90a]}
  - {framework: *jax, version: 0.10.2, os: Linux, python: [3.14, 3.13, 3.12, 3.11], only: [gfx950, gfx942, gfx90a]}

  - framework: *vllm
    version: 0.29.0
    os: Linux
    python: 3.14
    only: [gfx950, gfx942, gfx1200, gfx1201, gfx1100, gfx1101, gfx1102, gfx1152, gfx1151, gfx1150]
    note: &needs-pytorch Needs PyTorch 2.13.0.
  - framework: *sglang
    version: 0.5.18
    os: Linux
    python: 3.14
    only: [gfx950, gfx942, gfx1200, gfx1201, gfx1100, gfx1101, gfx1102]
    note: *needs-pytorch

  - framework: *tensorflow
    version: 2.21
    os: Linux
    python: 3.12
    only: [gfx950, gfx942, gfx1200, gfx1201, gfx1100, gfx1101, gfx1102]
  - {framework: *tensorflow, version: 2.20, os: Linux, python: 3.12, only: [gfx950, gfx942]}

  - framework: *onnx
    version: 1.29.0
    os: Linux
    python: 3.12
    only: &onnx-targets [gfx950, gfx942, gfx90a, gfx1200, gfx1201, gfx1100, gfx1101, gfx1102, gfx1153, gfx1152, gfx1151, gfx1150]
  - {framework: *migraphx, version: 2.18, os: Linux, python: 3.12, only: *onnx-targets}
