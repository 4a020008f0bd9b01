sluice_add_layer(findings
  SOURCES accepted_sinks.cpp baseline.cpp callers.cpp candidates.cpp crossings.cpp findings.cpp
          fingerprints.cpp gaps.cpp gate.cpp graph_parts.cpp gzip_meter.cpp hashes.cpp hits.cpp
          input_reach.cpp matched_calls.cpp omissions.cpp pairing.cpp plain_text.cpp ranking.cpp
          sarif.cpp sarif_result.cpp sarif_run.cpp sarif_values.cpp shown_names.cpp sources.cpp
          steps.cpp tracing.cpp
  ON graph_file print record verify
  USES fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_include_directories(sluice_findings SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
