# What `cmake --install` and the `package` target give.
if(NOT DEFINED CMAKE_INSTALL_LIBDIR)
  set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Libraries, under the prefix")
endif()
include(GNUInstallDirs)
set(deploy ${PROJECT_SOURCE_DIR}/deploy)
set(shared ${CMAKE_INSTALL_DATADIR}/oncemore)

# The program and its documents.
add_custom_command(
  OUTPUT oncemore.1
  COMMAND sh ${deploy}/manual/generate $<TARGET_FILE:oncemore> oncemore.1
  DEPENDS oncemore ${deploy}/manual/generate ${deploy}/manual/help-to-roff.awk
          ${deploy}/manual/oncemore.1.in
  VERBATIM)
add_custom_target(manual ALL DEPENDS oncemore.1)
install(TARGETS oncemore)
install(FILES ${PROJECT_BINARY_DIR}/oncemore.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${deploy}/completion.bash RENAME oncemore
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# For modders, client authors and hosts.
install(DIRECTORY data examples ${deploy}/caddy DESTINATION ${shared}
        PATTERN __pycache__ EXCLUDE PATTERN node_modules EXCLUDE)
install(DIRECTORY client/js client/python DESTINATION ${shared}/client
        REGEX "/(__pycache__|node_modules|build|[^/]*\\.egg-info)$" EXCLUDE)
install(PROGRAMS ${deploy}/oncemore-publish TYPE SBIN)
install(FILES protocol/schema.json RENAME protocol.schema.json DESTINATION ${shared})

# The prefix may still change at install time, so the unit learns it only then.
install(FILES ${deploy}/oncemore.service DESTINATION lib/systemd/system)
install(CODE "set(bindir \"${CMAKE_INSTALL_BINDIR}\")")
install(CODE [[
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  get_filename_component(program "${bindir}/oncemore" ABSOLUTE BASE_DIR "${prefix}")
  set(unit "$ENV{DESTDIR}${prefix}/lib/systemd/system/oncemore.service")
  file(READ "${unit}" text)
  string(REPLACE "=/usr/bin/oncemore" "=${program}" text "${text}")
  file(WRITE "${unit}" "${text}")
]])

include(cmake/Library.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Oncemore project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "server and clients for co-op, turn-based battles")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Friends join from a browser or a terminal, and every move is \
stored before\nit is shown. Includes the tools for content packs and the combat core as\na C library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "caddy, libsodium-dev, pkg-config")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${deploy}/debian/postinst ${deploy}/debian/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# Whatever the builder's umask is.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
