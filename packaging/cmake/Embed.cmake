# cmake -DFILES=a;b -DOUTPUT=embedded.cpp -P Embed.cmake writes the body of resources/resources.h.
# Arrays, because MSVC limits the length of a string literal.
set(arrays "")
set(entries "")
foreach(file IN LISTS FILES)
  string(MAKE_C_IDENTIFIER "${file}" name)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND arrays "static const char ${name}[] = {${bytes} 0};\n")
  string(APPEND entries "      {\"${file}\", {${name}, sizeof ${name} - 1}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"resources/resources.h\"\n${arrays}
const std::map<std::string, std::string_view>& breakeven::embedded_files() {
  static const std::map<std::string, std::string_view> files{\n${entries}  };
  return files;
}
")
