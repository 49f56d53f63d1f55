<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="drawbench">
  <testsuite name="stored on llvmpipe (LLVM 15.0.6, 256 bits)" tests="3" failures="1" errors="1" skipped="0">
    <testcase classname="stored on llvmpipe (LLVM 15.0.6, 256 bits)" name="few"></testcase>
    <testcase classname="stored on llvmpipe (LLVM 15.0.6, 256 bits)" name="more"><failure message="more: triangles is 108, which is 8.00 over its budget of 100"/></testcase>
    <testcase classname="stored on llvmpipe (LLVM 15.0.6, 256 bits)" name="skipped"><error message="skipped: the budget on triangles cannot be judged: the variant did not run"/></testcase>
  </testsuite>
</testsuites>
