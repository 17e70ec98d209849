# CTest reads this when it starts. add_suites(KIND PROGRAM) asks a Criterion program for its suites,
# and makes each a test named KIND/SUITE, so that CTest can run them side by side.

# These start first, and the others by their number of tests, so that none runs alone at the end.
set(long_suites limits programs hidden_faults resume hunt standard_sets paired)

function(add_suites kind program)
  execute_process(COMMAND ${program} --list OUTPUT_VARIABLE listing RESULT_VARIABLE failure)
  string(REGEX MATCHALL "[A-Za-z0-9_]+: [0-9]+ test" headings "${listing}")
  if(failure OR NOT headings)
    message(FATAL_ERROR "${program} lists no tests (${failure}); has it been built?")
  endif()
  foreach(heading IN LISTS headings)
    string(REGEX MATCH "(.+): ([0-9]+)" unused ${heading})
    set(suite ${CMAKE_MATCH_1})
    set(cost ${CMAKE_MATCH_2})
    if(";${long_suites};" MATCHES ";${suite};")
      set(cost 1000)
    endif()
    # Criterion loses timeouts among parallel jobs, and lets sanitizer findings pass unless they abort.
    add_test(${kind}/${suite} ${program} -j1 --filter ${suite}/*)
    set_tests_properties(${kind}/${suite} PROPERTIES TIMEOUT 600 COST ${cost}
      ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=halt_on_error=1")
  endforeach()
endfunction()
