# Sets dtc_shared_options, which make a shared library export our symbols and no others. The linker does that, so one
# compilation serves the static form too. Windows would need a list of every symbol, and gets no shared form.

block(PROPAGATE dtc_shared_options dtc_exports_file)
  # In the Itanium ABI's mangling: functions and data, qualified members, and typeinfo and vtables.
  set(kinds _ZN _ZN[KOR] _ZNK[OR] _ZT[ISV]N)
  # Any name in dtc but `4wire`, the generated messages. No linker lets one wildcard overrule another.
  set(names [0-35-9A-Za-z] 4[0-9A-Z_a-vx-z] 4w[0-9A-Z_a-hj-z] 4wi[0-9A-Z_a-qs-z] 4wir[0-9A-Z_a-df-z])
  set(patterns dtc_*)
  foreach(kind IN LISTS kinds)
    foreach(name IN LISTS names)
      list(APPEND patterns ${kind}3dtc${name}*)
    endforeach()
  endforeach()

  set(dtc_exports_file ${PROJECT_BINARY_DIR}/exports.txt)
  if(APPLE)
    list(JOIN patterns "\n_" lines)
    file(CONFIGURE OUTPUT ${dtc_exports_file} CONTENT "_${lines}\n")
    set(dtc_shared_options "LINKER:-exported_symbols_list,${dtc_exports_file}")
  else()
    list(JOIN patterns ";\n    " lines)
    file(CONFIGURE OUTPUT ${dtc_exports_file} CONTENT "{\n  global:\n    ${lines};\n  local: *;\n};\n")
    # Calls within a library then go straight to their function, as they do in the static form.
    set(dtc_shared_options "LINKER:--version-script=${dtc_exports_file},-Bsymbolic-functions,--as-needed")
    # Clang leaves a sanitizer's runtime to the program.
    if(NOT dtc_sanitized)
      list(APPEND dtc_shared_options LINKER:--no-undefined)
    endif()
  endif()
endblock()
