"""What the tests of both set-up scripts share."""

from pathlib import Path

LISTS = Path(__file__).parents[2] / "packaging/environment"

# What an installer wrote, and what the error must then say.
FAILED_INSTALLS = [
    (
        "error    libmamba Could not solve for environment specs\n"
        "    └─ cpr >=1.10,<2 * does not exist (perhaps a typo or a missing channel).\n",
        ["no build of a package", "cpr"],
    ),
    (
        "error    libmamba Could not solve for environment specs\n"
        "    └─ libblas =* *_newaccelerate is not installable because it requires\n"
        "       └─ __osx >=15.5 *, which is missing on the system.\n",
        ["older than a package needs", "__osx >=15.5"],
    ),
    (
        "PackagesNotFoundError: The following packages are not available from current channels:\n\n  - cpr\n",
        ["no build of a package", "cpr"],
    ),
    ("warning  libmamba Download error (6) Could not resolve hostname\n  cmake * does not exist\n", ["network"]),
    ("critical libmamba Write failed: No space left on device\n", ["disk is full"]),
    ("Something new\n", ["above"]),
]

RTX = "echo '580.65, 8.9'"  # a stand-in for nvidia-smi

# What a build wrote, and the optional part that is to blame.
FAILED_BUILDS = [
    ("FAILED: [code=1] clblast/build/CMakeFiles/clblast.dir/src/cache.cpp.obj\n", "OpenCL"),
    ("  Could NOT find OpenCL (missing: OpenCL_LIBRARY)\n", "OpenCL"),
    ("  Could not find ONEDNN_LIBRARY using the following names: dnnl\n", "oneDNN"),
    ("mold: error: undefined symbol: dnnl_engine_create\n", "oneDNN"),
    ('  Compiling the CUDA compiler identification source file\n  "CMakeCUDACompilerId.cu" failed.\n', "CUDA"),
    ("error: the packages could not be installed: the disk is full\n", "CUDA"),
    ("[7/90] Building CXX object core/opencl/kernel.cpp.o\nFAILED: core/training/cuda_graph.cpp.o\n", None),
]
