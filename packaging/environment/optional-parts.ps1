# Lets "dev run" and "dev cli" go on without a part that cannot be built, as optional-parts.sh does. Loaded by environment.ps1.

$left_out_file = Join-Path $root 'build/left-out.txt'

# A variant that the user named is no optional part.
function Test-CudaOptional { -not $env:BREAKEVEN_TORCH -and (Get-LibTorchVariant) -ne 'cpu' }

# The first part of this build that the log blames, if any.
function Find-FailedPart([string[]]$log, [string[]]$left_out) {
  foreach ($row in (Get-Content -LiteralPath (Join-Path $lists 'optional-parts.tsv')) -notmatch '^#') {
    $part, $pattern = $row -split "`t"
    if ($part -in $left_out -or -not ($log -cmatch $pattern)) { continue }
    if ($part -ne 'CUDA' -or (Test-CudaOptional)) { return $part }
  }
}

# Calls $attempt with LibTorch's variant and the parts to leave out, until it passes or fails in no optional part.
function Invoke-WhatCanBeBuilt([scriptblock]$attempt) {
  [IO.Directory]::CreateDirectory((Join-Path $root 'build')) | Out-Null
  $left_out = @()
  if (Test-Path -LiteralPath $left_out_file) { $left_out = @(-split [IO.File]::ReadAllText($left_out_file)) }
  if (-not (Test-CudaOptional)) { $left_out = @($left_out -ne 'CUDA') }
  while ($true) {
    $said.Clear()
    try {
      & $attempt $(if ('CUDA' -in $left_out) { 'cpu' } else { Get-LibTorchVariant }) "$left_out"
      break
    } catch [ApplicationException] {
      $said.Add($_.Exception.Message)
      $part = Find-FailedPart $said $left_out
      if (-not $part) { throw }
      [IO.File]::WriteAllLines((Join-Path $root "build/$part.log"), $said)
      Say "$part could not be built, so Breakeven goes on without it; build/$part.log has the cause."
      $left_out += $part
    }
  }
  [IO.File]::WriteAllText($left_out_file, "$left_out")
}
