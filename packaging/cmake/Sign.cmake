# Signs CPACK_PACKAGE_FILES: first the programs or the app, then the installer or disk image.
# docs/contributing/packaging.md names the variables that switch real signing and notarisation on.
foreach(file IN LISTS CPACK_PACKAGE_FILES)
  if(CMAKE_HOST_APPLE AND NOT "$ENV{BREAKEVEN_SIGN_IDENTITY}" STREQUAL "")
    execute_process(COMMAND codesign --force --deep --timestamp --options runtime --sign "$ENV{BREAKEVEN_SIGN_IDENTITY}" "${file}"
                    COMMAND_ERROR_IS_FATAL ANY)
    if(file MATCHES "\\.dmg$" AND NOT "$ENV{BREAKEVEN_NOTARY_PROFILE}" STREQUAL "")
      execute_process(COMMAND xcrun notarytool submit "${file}" --keychain-profile "$ENV{BREAKEVEN_NOTARY_PROFILE}" --wait
                      COMMAND_ERROR_IS_FATAL ANY)
      execute_process(COMMAND xcrun stapler staple "${file}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
  elseif(CMAKE_HOST_APPLE AND file MATCHES "\\.app$")
    # Apple silicon runs nothing unsigned, and adding the licences broke the first seal.
    execute_process(COMMAND codesign --force --deep --sign - "${file}" COMMAND_ERROR_IS_FATAL ANY)
  elseif(CMAKE_HOST_WIN32 AND file MATCHES "\\.exe$" AND NOT "$ENV{BREAKEVEN_SIGN_IDENTITY}" STREQUAL "")
    execute_process(COMMAND signtool sign /sha1 "$ENV{BREAKEVEN_SIGN_IDENTITY}" /fd SHA256 /tr http://timestamp.digicert.com /td SHA256 "${file}"
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
endforeach()
