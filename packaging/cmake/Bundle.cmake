# Runs at install time. Copies what the programs need from the conda environment beside them, so that they
# run from any folder on a computer that has none of it.
cmake_policy(VERSION 3.25)
if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()
set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
file(GLOB executables "${root}/${programs}/breakeven*" "${root}/engine/bin/breakeven*")
include("${packaging}/cmake/Imports.cmake")
include("${packaging}/cmake/Licences.cmake")
# It unpacks CUDA and sets up PyTorch.
find_program(micromamba micromamba PATHS "${conda}/bin" "${conda}/Library/bin" NO_DEFAULT_PATH REQUIRED)
set(installer_folder "${root}/${programs}")
if(split)
  set(installer_folder "${root}/engine/cuda")
endif()
file(INSTALL "${micromamba}" DESTINATION "${installer_folder}" USE_SOURCE_PERMISSIONS)

if(CMAKE_HOST_APPLE)
  # macdeployqt follows every library that is not the system's, LibTorch included.
  list(TRANSFORM executables PREPEND "-executable=")
  execute_process(COMMAND "${conda}/lib/qt6/bin/macdeployqt" "${root}/Breakeven.app" "-libpath=${conda}/lib" ${executables}
                          -codesign=- COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB bundled "${root}/Breakeven.app/Contents/Frameworks/*.dylib")
  breakeven_licences("${root}/${shared}/licenses" "${bundled};${micromamba}" "QCustomPlot;CLBlast")
else()
  if(CMAKE_HOST_WIN32)
    set(from "${conda}/Library")
    set(source "${from}/bin")
    set(libraries bin)
    set(plugin_names platforms/qwindows.dll platforms/qoffscreen.dll imageformats/qsvg.dll iconengines/qsvgicon.dll)
    # Loaded by name at run time, so no scan finds them. The scan also prefers System32, where this computer may
    # have the OpenCL loader and the C++ runtime, and a user's may not.
    file(GLOB for_engine "${source}/mkl_*.dll" "${source}/libiomp5md.dll" "${source}/libomp.dll" "${source}/cudnn*.dll"
         "${source}/nvrtc*.dll" "${source}/OpenCL.dll")
    file(GLOB for_both "${conda}/msvcp140*.dll" "${conda}/vcruntime140*.dll" "${conda}/vcomp140.dll" "${conda}/concrt140.dll")
    file(INSTALL ${for_both} DESTINATION "${installer_folder}") # micromamba needs the C++ runtime too
  else()
    set(from "${conda}")
    set(source "${conda}/lib")
    set(libraries lib)
    set(plugin_names platforms/libqxcb.so platforms/libqoffscreen.so imageformats/libqsvg.so iconengines/libqsvgicon.so
                     platforminputcontexts/libcomposeplatforminputcontextplugin.so
                     platforminputcontexts/libibusplatforminputcontextplugin.so)
    file(GLOB for_engine "${source}/libmkl_*.so.?" "${source}/libiomp5.so" "${source}/libcudnn*.so.?" "${source}/libnvrtc*.so.??"
         "${source}/libnvrtc-builtins.so.*" "${source}/libcaffe2_nvrtc.so")
    set(for_window "${source}/libsqlite3.so") # conda's SQLiteCpp asks for it by full path
    file(INSTALL "${packaging}/linux/fonts.conf" "${conda}/fonts/DejaVuSans.ttf" "${conda}/fonts/NotoSansCJKsc-VF.ttf"
         DESTINATION "${root}/${shared}")
    foreach(program IN LISTS executables)
      execute_process(COMMAND patchelf --force-rpath --set-rpath "${source}" "${program}" COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
  endif()
  # These parts of MKL are for clusters, TBB and other interfaces, and some import libraries that are not installed.
  list(FILTER for_engine EXCLUDE REGEX "mkl_(blacs|scalapack|cdft|tbb|sycl|[a-z]*_ilp64)[^/]*$")

  set(plugins "")
  foreach(name IN LISTS plugin_names)
    cmake_path(GET name PARENT_PATH kind)
    # At this depth the plugins' own relative search path still leads to the libraries.
    file(INSTALL "${from}/lib/qt6/plugins/${name}" DESTINATION "${root}/lib/qt6/plugins/${kind}")
    list(APPEND plugins "${from}/lib/qt6/plugins/${name}")
  endforeach()
  file(WRITE "${root}/bin/qt.conf" "[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\n")

  set(helper ${executables})
  set(gpl_programs ${executables})
  list(FILTER helper INCLUDE REGEX "breakeven-helper[^/]*$")
  list(FILTER gpl_programs EXCLUDE REGEX "breakeven-helper[^/]*$")
  breakeven_imports(of_window "${source};${conda}" "${gpl_programs}" "${plugins};${for_window};${for_both}")
  breakeven_imports(of_engine "${source};${conda}" "${helper}" "${for_engine};${for_both}")
  list(REMOVE_ITEM of_window ${plugins})
  breakeven_forbid("breakeven-helper" "${of_engine}" "${qt_libraries}")
  if(split)
    breakeven_forbid("A GPL program" "${of_window}" "${not_free_libraries}|${libtorch_libraries}")
    file(INSTALL ${of_engine} DESTINATION "${root}/engine/${libraries}" FOLLOW_SYMLINK_CHAIN)
    if(NOT with_cuda)
      include("${packaging}/cmake/CudaLists.cmake")
    endif()
    breakeven_licences("${root}/engine/${shared}/licenses" "${of_engine};${micromamba}" CLBlast)
    breakeven_licences("${root}/${shared}/licenses" "${of_window}" QCustomPlot)
  else()
    list(APPEND of_window ${of_engine})
    breakeven_forbid("A GPL program" "${of_window}" "${not_free_libraries}")
    breakeven_licences("${root}/${shared}/licenses" "${of_window};${micromamba}" "QCustomPlot;CLBlast")
  endif()
  file(INSTALL ${of_window} DESTINATION "${root}/${libraries}" FOLLOW_SYMLINK_CHAIN)

  if(NOT CMAKE_HOST_WIN32)
    execute_process(COMMAND patchelf --replace-needed "${source}/libsqlite3.so" libsqlite3.so "${root}/lib/libSQLiteCpp.so.0"
                    COMMAND_ERROR_IS_FATAL ANY)
    foreach(program IN LISTS executables)
      execute_process(COMMAND patchelf --force-rpath --set-rpath "$ORIGIN/../lib" "${program}" COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
  endif()
endif()

if(CMAKE_HOST_APPLE)
  set(CPACK_PACKAGE_FILES "${root}/Breakeven.app")
else()
  set(CPACK_PACKAGE_FILES ${executables})
endif()
include("${packaging}/cmake/Sign.cmake")
