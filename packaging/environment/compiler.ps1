# Finds Microsoft's C++ compiler and puts it on the path. Loaded by environment.ps1.

# The Start menu's developer prompts compile for x86, so they do not count.
function Test-DeveloperPrompt { $env:VCToolsInstallDir -and $env:VSCMD_ARG_TGT_ARCH -eq 'x64' }

# The folder of the newest Visual Studio with the C++ tools. CUDA up to 13.1 supports none after 2022, so a CUDA
# variant takes that one if it is installed.
function Find-Studio([string]$variant) {
  $vswhere = "${env:ProgramFiles(x86)}/Microsoft Visual Studio/Installer/vswhere.exe"
  $question = '-utf8', '-latest', '-products', '*', '-requires', 'Microsoft.VisualStudio.Component.VC.Tools.x86.x64', '-property', 'installationPath'
  $studio = $null
  if (Test-Path -LiteralPath $vswhere) {
    # The console's code page would lose letters.
    $console = [Console]::OutputEncoding
    [Console]::OutputEncoding = New-Object Text.UTF8Encoding $false
    if ($variant -like 'cuda*') { $studio = & $vswhere @question -version '[17.0,18.0)' }
    if (-not $studio) { $studio = & $vswhere @question }
    [Console]::OutputEncoding = $console
  }
  if (-not $studio) {
    Fail ("Microsoft's C++ build tools are missing; install them with: winget install Microsoft.VisualStudio.2022.BuildTools " +
      '--override "--passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"')
  }
  $studio
}

# From a UTF-16 file, which keeps every letter.
function Import-Variables([string]$file) {
  foreach ($line in [IO.File]::ReadAllLines($file, [Text.Encoding]::Unicode)) {
    if ($line -match '^([^=]+)=(.*)$') { [Environment]::SetEnvironmentVariable($Matches[1], $Matches[2]) }
  }
  Remove-Item -LiteralPath $file
}

# Takes over the variables of Visual Studio's x64 prompt. That takes seconds, so it waits until something must be built.
function Enable-Compiler([string]$variant) {
  if (-not (Test-DeveloperPrompt)) {
    $studio = Find-Studio $variant
    $variables = Join-Path $tools "variables-$PID.txt"
    cmd /d /u /c call "$studio\VC\Auxiliary\Build\vcvars64.bat" '>nul' '&&' set '>' $variables
    if ($LASTEXITCODE -ne 0) { Fail "Visual Studio's vcvars64.bat failed; repair the build tools in $studio" }
    Import-Variables $variables
  }
  $env:CC = 'cl'
  $env:CXX = 'cl'
  # LibTorch's CMake package runs nvcc only to identify it. No CUDA source is compiled, so a newer MSVC does no harm.
  if ($variant -like 'cuda*') { $env:CUDAFLAGS = '-allow-unsupported-compiler -D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH' }
}
