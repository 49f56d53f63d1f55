# Run as a script: writes OUTPUT, which defines embeddedFiles() for FILES under ROOT.
set(entries "")
foreach(file IN LISTS FILES)
    file(RELATIVE_PATH name ${ROOT} ${file})
    file(SIZE ${file} size)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(................................................................)" "\\1\"\n\"" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "{\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.h\"
const std::map<std::string_view, std::string_view>& drawbench::embeddedFiles() {
static const std::map<std::string_view, std::string_view> files{\n${entries}};
return files;
}
")
