# Creates and activates the project's conda-forge environments on Windows. Loaded by dev.ps1, which sets $root.
# environment.sh does the same on Linux and macOS, from the same package lists. Written for Windows PowerShell 5.1.

$lists = Join-Path $root 'packaging/environment'
. (Join-Path $lists 'compiler.ps1')
. (Join-Path $lists 'optional-parts.ps1')

# All that was said is kept, so that a failure can be traced to an optional part.
$said = New-Object Collections.Generic.List[string]
function Say([string]$text) {
  $said.Add($text)
  [Console]::Error.WriteLine($text)
}

function Fail([string]$text, [int]$status = 1) {
  $failure = New-Object ApplicationException $text
  $failure.Data['status'] = $status
  throw $failure
}

$blocked = 'Smart App Control or another policy of Windows blocked a program that is not signed (error 4551); see docs/packages.md'

# Runs a whole command, and ends with one line if it fails.
function Invoke-Main([scriptblock]$work) {
  try { & $work } catch {
    $cause = $_.Exception.GetBaseException()
    $is_blocked = $cause -is [ComponentModel.Win32Exception] -and $cause.NativeErrorCode -eq 4551
    Say "error: $(if ($is_blocked) { $blocked } else { $cause.Message })"
    exit $(if ($cause.Data.Contains('status')) { $cause.Data['status'] } else { 1 })
  }
}

# Windows ends a program without a word if one of its libraries is blocked or missing.
function Assert-Loaded([string]$program, [int]$status) {
  if ($status -eq 0xC0E90002) { Fail $blocked }
  if ($status -eq 0xC0000135) { Fail "$program needs a library (DLL) that is missing; try: winget install Microsoft.VCRedist.2015+.x64" }
}

# Not in the checkout: packages hold files 225 characters deep, Windows allows 260 in all, and their scripts need
# plain letters. So the tools go to the user's profile if that is short and plain, and otherwise to ProgramData.
function Get-ToolsFolder {
  if ($env:BREAKEVEN_TOOLS) { return $env:BREAKEVEN_TOOLS }
  if ($env:USERPROFILE -cmatch '^[A-Za-z0-9_.:\\/-]{1,24}$') { return Join-Path $env:USERPROFILE '.bkv' }
  $digest = [Security.Cryptography.SHA256]::Create().ComputeHash([Text.Encoding]::UTF8.GetBytes($env:USERPROFILE))
  Join-Path $env:ProgramData ('bkv-' + [BitConverter]::ToString($digest, 0, 4).Replace('-', '').ToLower())
}
$tools = Get-ToolsFolder

# Every user may add files below ProgramData, and these are programs that this user runs.
function Initialize-ToolsFolder {
  $shared = $env:ProgramData -and $tools.StartsWith($env:ProgramData)
  $new = -not (Test-Path -LiteralPath $tools)
  if ($new) { [IO.Directory]::CreateDirectory($tools) | Out-Null }
  if (-not $shared) { return }
  $me = [Security.Principal.WindowsIdentity]::GetCurrent().User.Value
  if ($new) { Invoke-Step icacls @($tools, '/inheritance:r', '/grant:r', "*${me}:(OI)(CI)F", '/Q') "$tools could not be made private" }
  $administrators = 'S-1-5-32-544'
  if ((Get-Acl -LiteralPath $tools).GetOwner([Security.Principal.SecurityIdentifier]).Value -notin $me, $administrators) {
    Fail "$tools belongs to another user; set BREAKEVEN_TOOLS to a short folder of your own"
  }
}

# Gives each line that a program writes. Windows PowerShell would stop at the first line of standard error.
function Read-Program([string]$program, [string[]]$arguments) {
  $ErrorActionPreference = 'Continue'
  & $program @arguments 2>&1 | ForEach-Object { if ($_ -is [string]) { $_ } else { $_.Exception.Message } }
  Assert-Loaded $program $LASTEXITCODE
}

# Runs a program with its output on standard error, which keeps "dev cli" pipeable.
function Invoke-Step([string]$program, [string[]]$arguments, [string]$complaint) {
  Read-Program $program $arguments | ForEach-Object { Say $_ }
  if ($LASTEXITCODE -ne 0) { Fail $complaint }
}

# cpu, cuda12 or cuda13, by the rule of environment.sh.
function Get-LibTorchVariant {
  if ($env:BREAKEVEN_TORCH) { return $env:BREAKEVEN_TORCH }
  if (-not (Get-Command nvidia-smi -ErrorAction SilentlyContinue)) { return 'cpu' }
  $driver = 0
  $oldest = 99.0
  foreach ($line in (nvidia-smi '--query-gpu=driver_version,compute_cap' '--format=csv,noheader')) {
    if ($line -match '^(\d+)[\d.]*, *(\d+\.\d+)' -and [double]$Matches[2] -ge 5) {
      $driver = [int]$Matches[1]
      $oldest = [Math]::Min($oldest, [double]$Matches[2])
    }
  }
  if ($driver -ge 580 -and $oldest -ge 7.5) { 'cuda13' } elseif ($driver -ge 525) { 'cuda12' } else { 'cpu' }
}

function Get-Micromamba([string]$program) {
  $release = 'https://github.com/mamba-org/micromamba-releases/releases/latest/download'
  if ($env:BREAKEVEN_MICROMAMBA_RELEASE) { $release = $env:BREAKEVEN_MICROMAMBA_RELEASE }
  $address = "$release/micromamba-win-64"
  Say "Fetching micromamba from $address"
  try {
    $client = New-Object Net.WebClient
    $client.DownloadFile($address, "$program.part")
    $expected = $client.DownloadString("$address.sha256").Trim()
  } catch {
    Fail "could not download $address; install micromamba or conda and try again"
  }
  $actual = (Get-FileHash -Algorithm SHA256 -LiteralPath "$program.part").Hash
  if ($actual -ne $expected) {
    Remove-Item -LiteralPath "$program.part"
    Fail "the micromamba download has SHA-256 $actual, but its release lists $expected; try again"
  }
  Move-Item -LiteralPath "$program.part" $program
}

# Only real programs: a batch file would read the < and > of version ranges as redirections.
function Find-Installer {
  foreach ($name in $env:MAMBA_EXE, 'micromamba', 'mamba', $env:CONDA_EXE, 'conda') {
    if (-not $name) { continue }
    $found = Get-Command $name -CommandType Application -ErrorAction SilentlyContinue | Where-Object Extension -ne '.bat'
    if ($found) { return @($found)[0].Source }
  }
  $program = Join-Path $tools 'micromamba.exe'
  $env:MAMBA_ROOT_PREFIX = Join-Path $tools 'm'
  if (-not (Test-Path -LiteralPath $program)) { Get-Micromamba $program }
  $program
}

# failures.tsv has what the installers write, and the first row that is found explains.
function Get-InstallFailure([string]$log) {
  foreach ($row in (Get-Content -LiteralPath (Join-Path $lists 'failures.tsv')) -notmatch '^#') {
    $pattern, $cause = $row -split "`t"
    if ($log -cmatch $pattern) { return "$cause ($($Matches[0] -replace ' +', ' '), on win-64)" }
  }
  "the installer's words are above"
}

# Makes $tools/NAME hold those lists' packages, and returns its folder.
function Install-Environment([string]$name, [string[]]$files) {
  Initialize-ToolsFolder
  $prefix = Join-Path $tools $name
  $packages = @($files | ForEach-Object { Get-Content -LiteralPath (Join-Path $lists $_) } | Where-Object { $_ -match '^[^#]' })
  $stamp = Join-Path $prefix '.packages'
  $key = "$prefix $packages"
  if ((Test-Path -LiteralPath $stamp) -and [IO.File]::ReadAllText($stamp) -eq $key) { return $prefix }
  # Before any download. The build tools also bring the C++ runtime, without which micromamba does not start.
  if (-not (Test-DeveloperPrompt)) { Find-Studio cpu | Out-Null }
  $installer = Find-Installer
  Say "Installing packages from conda-forge into $prefix. This happens once, and takes some minutes."
  if (Test-Path -LiteralPath $prefix) { Remove-Item -Recurse -Force -LiteralPath $prefix }
  $env:CONDA_PKGS_DIRS = Join-Path $tools 'p'
  $env:CONDA_SUBDIR = 'win-64'
  # Not --quiet, with which micromamba keeps its errors to itself.
  $log = @(Read-Program $installer (@('create', '--yes', '--prefix', $prefix, '--override-channels', '--channel', 'conda-forge') + $packages))
  if ($LASTEXITCODE -ne 0) {
    $log | Select-Object -Last 40 | ForEach-Object { Say $_ }
    Fail "the packages could not be installed: $(Get-InstallFailure ($log -join ' '))"
  }
  [IO.File]::WriteAllText($stamp, $key)
  $prefix
}

function Enable-Environment([string]$name, [string]$variant, [string]$blas) {
  if (-not (Test-Path -LiteralPath (Join-Path $lists "libtorch-$variant.txt"))) { Fail "there is no LibTorch variant '$variant'; choose cpu, cuda12 or cuda13" 2 }
  if ($variant -like 'cuda*' -and -not $env:CONDA_OVERRIDE_CUDA) { $env:CONDA_OVERRIDE_CUDA = @{ cuda12 = '12.9'; cuda13 = '13.0' }[$variant] }
  $env:CONDA_PREFIX = Install-Environment $name @('common.txt', 'window.txt', 'win-64.txt', "libtorch-$variant.txt", $blas)
  $env:PATH = "$env:CONDA_PREFIX\Library\bin;$env:CONDA_PREFIX\bin;$env:CONDA_PREFIX;$env:PATH"
  $env:QT_PLUGIN_PATH = "$env:CONDA_PREFIX\Library\lib\qt6\plugins"
}

# The tests' Python serves engine=python too, once "dev build" has installed it.
function Enable-TestPython {
  $python = Join-Path $tools 'python/python.exe'
  if (-not $env:BREAKEVEN_PYTHON -and (Test-Path -LiteralPath $python)) { $env:BREAKEVEN_PYTHON = $python }
}
