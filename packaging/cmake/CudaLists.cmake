# Part of Bundle.cmake. Writes what Add CUDA downloads: for each version of CUDA, the packages of this very LibTorch,
# with their sizes and digests.
#
# The package's own copy of micromamba asks for them. The environment's would trust only the certificates beside it,
# while this one trusts the system's, as a network with its own certificate authority needs.
cmake_path(GET micromamba FILENAME installer_name)
set(certificates "")
if(NOT "$ENV{SSL_CERT_FILE}" STREQUAL "")
  set(certificates --ssl-verify "$ENV{SSL_CERT_FILE}")
endif()
foreach(major 12 13)
  set(ENV{CONDA_OVERRIDE_CUDA} ${major}.9)
  execute_process(COMMAND "${installer_folder}/${installer_name}" create --dry-run --json --yes ${certificates}
                          --root-prefix "${build}/cuda-lists" --name cuda${major} --override-channels --channel conda-forge
                          "libtorch=${torch_version}[build=cuda${major}*mkl*]"
                  OUTPUT_VARIABLE solved RESULT_VARIABLE status)
  string(JSON packages ERROR_VARIABLE problem GET "${solved}" actions LINK)
  if(status OR problem)
    message(FATAL_ERROR "The packages of LibTorch ${torch_version} for CUDA ${major} could not be listed. micromamba says:\n${solved}")
  endif()
  string(JSON count LENGTH "${packages}")
  set(rows "")
  foreach(number RANGE 1 ${count})
    math(EXPR index "${number} - 1")
    string(JSON package GET "${packages}" ${index})
    foreach(key fn url size sha256)
      string(JSON ${key} GET "${package}" ${key})
    endforeach()
    string(APPEND rows "${fn}\t${url}\t${size}\t${sha256}\n")
  endforeach()
  file(WRITE "${root}/engine/cuda/cuda${major}.tsv" "${rows}")
endforeach()
