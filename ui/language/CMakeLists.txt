breakeven_room(language PRIVATE_ROOMS basics platform PUBLIC Qt6::Core)
# Both translations are compiled in: Breakeven's, and Qt's own for its dialogs and context menus.
set(ours "${CMAKE_CURRENT_BINARY_DIR}/breakeven_zh_CN.qm")
set(source "${PROJECT_SOURCE_DIR}/resources/translations/breakeven_zh_CN.ts")
add_custom_command(OUTPUT "${ours}" COMMAND Qt6::lrelease -silent "${source}" -qm "${ours}" DEPENDS "${source}" VERBATIM)
cmake_path(APPEND QT6_INSTALL_PREFIX "${QT6_INSTALL_TRANSLATIONS}" qtbase_zh_CN.qm OUTPUT_VARIABLE qts)
if(NOT EXISTS "${qts}")
  message(FATAL_ERROR "${qts} is missing. Install Qt's translations, such as Debian's qt6-translations-l10n.")
endif()
configure_file("${qts}" qtbase_zh_CN.qm COPYONLY)
qt_add_resources(breakeven_language translations PREFIX /translations BASE "${CMAKE_CURRENT_BINARY_DIR}"
                 FILES "${ours}" "${CMAKE_CURRENT_BINARY_DIR}/qtbase_zh_CN.qm")
