# The core as one library. Static, since games copy its flat structs, whose sizes may change.
set(public_names "")
foreach(header combat/combat.h combat/dice.h combat/event.h combat/party.h combat/rng.h
               combat/save.h combat/state.h combat/trace.h content/load.h content/pack.h
               content/rules.h content/default_rules.h script/script.h text/binary.h text/buffer.h)
  get_filename_component(folder ${header} DIRECTORY)
  install(FILES common/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/oncemore/common/${folder})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS common/${header})
  file(READ common/${header} text)
  string(REGEX MATCHALL "[a-z_0-9]+\\(" names "${text}")
  list(APPEND public_names ${names})
endforeach()
string(REPLACE "(" "" public_names "${public_names}")
string(REPLACE ";" "\n" public_names "${public_names}")
file(CONFIGURE OUTPUT public-names.txt CONTENT "${public_names}\n")
# It exports only the functions of those headers, so its other names cannot clash with a game's.
# Of the text layer it takes only what it uses, which leaves cJSON out.
# Its loaders are those of common/script/load.c, which attach a pack's scripts.
set(renames "")
foreach(loader pack_load pack_load_bundle pack_load_matching)
  list(APPEND renames --redefine-sym ${loader}=unscripted_${loader}
                      --redefine-sym scripted_${loader}=${loader})
endforeach()
add_custom_command(
  OUTPUT core.o
  COMMAND ${CMAKE_LINKER} -r -o core.o --whole-archive $<TARGET_FILE:oncemore_combat>
          $<TARGET_FILE:oncemore_script> $<TARGET_FILE:oncemore_content>
          $<TARGET_FILE:oncemore_formula> --no-whole-archive $<TARGET_FILE:oncemore_text>
  COMMAND ${CMAKE_OBJCOPY} ${renames} core.o
  COMMAND ${CMAKE_OBJCOPY} --keep-global-symbols=public-names.txt core.o
  DEPENDS oncemore_combat oncemore_content oncemore_formula oncemore_script oncemore_text
          ${PROJECT_BINARY_DIR}/public-names.txt
  VERBATIM)
add_library(oncemore_library STATIC ${PROJECT_BINARY_DIR}/core.o)
set_target_properties(oncemore_library PROPERTIES OUTPUT_NAME oncemore LINKER_LANGUAGE C)
install(TARGETS oncemore_library)
# Relative to the file itself, so that the installed tree works wherever it is put.
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_prefix ${pc_folder} ${CMAKE_INSTALL_PREFIX}/.)
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
configure_file(${deploy}/oncemore.pc.in oncemore.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/oncemore.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
