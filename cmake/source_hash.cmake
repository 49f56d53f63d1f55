# Run as a script: writes OUTPUT, which defines workerSourceHash() over FILES.
set(hashes "")
foreach(file IN LISTS FILES)
  file(SHA1 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA1 hash "${hashes}")
string(SUBSTRING ${hash} 0 8 hash)
file(WRITE ${OUTPUT} "#include \"protocol/channel.h\"\nstd::uint32_t drawbench::workerSourceHash() { return 0x${hash}U; }\n")
