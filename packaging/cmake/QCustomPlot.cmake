# Builds QCustomPlot as the target `qcustomplot`: 2.1.1 from its home site, or else Debian's copy of 2.1.0.
set(QCUSTOMPLOT_SOURCE_DIR "" CACHE PATH "A folder with qcustomplot.h and qcustomplot.cpp; fetched if empty")

# 2.1.0 shows its namespace to moc as a class, which Qt 6 cannot compile. Breakeven needs no reflection of that
# namespace's enums, so moc is left to see the namespace as it is.
function(breakeven_mend_qcustomplot from into)
  file(READ "${from}/qcustomplot.h" header)
  string(REPLACE "#ifndef Q_MOC_RUN\nnamespace QCP" "#if 1\nnamespace QCP" header "${header}")
  file(WRITE "${into}/qcustomplot.h" "${header}")
  file(COPY_FILE "${from}/qcustomplot.cpp" "${into}/qcustomplot.cpp")
endfunction()

function(breakeven_fetch_qcustomplot result)
  set(into "${CMAKE_BINARY_DIR}/qcustomplot")
  set(upstream QCustomPlot-source.tar.gz)
  set(debian qcustomplot_2.1.0+dfsg1.orig.tar.gz)
  set(debian_sha256 b633167e3d4352ea5aa66bb7d51f7db43b82558cdab9231823ae8af338ab22d4)
  set(${result} "${into}/qcustomplot-source" PARENT_SCOPE)
  if(EXISTS "${into}/qcustomplot-source/qcustomplot.cpp")
    return()
  endif()

  breakeven_has_archive(has_debian ${debian} ${debian_sha256})
  if(NOT has_debian)
    breakeven_fetch(has_upstream ${upstream} 5e2d22dec779db8f01f357cbdb25e54fbcf971adaee75eae8d7ad2444487182f
                    URL https://www.qcustomplot.com/release/2.1.1/${upstream})
  endif()
  if(has_upstream)
    file(ARCHIVE_EXTRACT INPUT "${BREAKEVEN_DOWNLOADS}/${upstream}" DESTINATION "${into}")
    return()
  endif()

  breakeven_fetch(has_debian ${debian} ${debian_sha256} DEBIAN qcustomplot bookworm)
  if(NOT has_debian)
    message(FATAL_ERROR "QCustomPlot could not be fetched with the expected checksum. Put ${upstream} "
                        "(2.1.1) into ${BREAKEVEN_DOWNLOADS}, or set QCUSTOMPLOT_SOURCE_DIR.")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${BREAKEVEN_DOWNLOADS}/${debian}" DESTINATION "${into}")
  breakeven_mend_qcustomplot("${into}/qcustomplot-2.1.0+dfsg1" "${into}/qcustomplot-source")
endfunction()

set(qcustomplot_folder "${QCUSTOMPLOT_SOURCE_DIR}")
if(NOT qcustomplot_folder)
  breakeven_fetch_qcustomplot(qcustomplot_folder)
endif()

add_library(qcustomplot STATIC "${qcustomplot_folder}/qcustomplot.cpp" "${qcustomplot_folder}/qcustomplot.h")
set_target_properties(qcustomplot PROPERTIES AUTOMOC ON UNITY_BUILD ON EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(qcustomplot SYSTEM PUBLIC "${qcustomplot_folder}")
target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
target_compile_options(qcustomplot PRIVATE "$<IF:$<CXX_COMPILER_ID:MSVC>,/w;/bigobj,-w;-O1>")
if(BREAKEVEN_SANITIZE)
  target_compile_options(qcustomplot PRIVATE -O0)
endif()
