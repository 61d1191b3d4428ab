# Fetches source archives by checksum. Nothing fetched is kept in the repository.
set(BREAKEVEN_DOWNLOADS "${CMAKE_BINARY_DIR}/downloads" CACHE PATH "Where fetched source archives are kept")
file(MAKE_DIRECTORY "${BREAKEVEN_DOWNLOADS}")

# Sets `result` to whether the download folder holds `file` with that SHA-256.
function(breakeven_has_archive result file sha256)
  set(actual "")
  if(EXISTS "${BREAKEVEN_DOWNLOADS}/${file}")
    file(SHA256 "${BREAKEVEN_DOWNLOADS}/${file}" actual)
  endif()
  string(COMPARE EQUAL "${actual}" "${sha256}" matches)
  set(${result} ${matches} PARENT_SCOPE)
endfunction()

function(breakeven_download url file)
  file(DOWNLOAD "${url}" "${BREAKEVEN_DOWNLOADS}/${file}" TLS_VERIFY ON INACTIVITY_TIMEOUT 20 STATUS status)
  list(GET status 0 code)
  if(NOT code EQUAL 0)
    list(GET status 1 reason)
    message(STATUS "Could not download ${url}: ${reason}")
    file(REMOVE "${BREAKEVEN_DOWNLOADS}/${file}")
  endif()
endfunction()

# Further arguments go to `apt-get source`.
function(breakeven_download_from_debian package suite)
  find_program(BREAKEVEN_APT_GET apt-get)
  if(BREAKEVEN_APT_GET)
    message(STATUS "Fetching the source of ${package} from Debian ${suite}")
    execute_process(
      COMMAND sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/debian-source.sh" ${package} ${suite} "${BREAKEVEN_DOWNLOADS}" ${ARGN}
      OUTPUT_QUIET ERROR_VARIABLE complaint RESULT_VARIABLE code)
    if(NOT code EQUAL 0)
      message(STATUS "Debian could not supply ${package}: ${complaint}")
    endif()
  endif()
endfunction()
