#pragma once

#include "engine/engine.hpp"
#include "engine/measure_pass.hpp"
#include "engine/wave.hpp"

namespace sluice {

/// Collective. Streams the names, offsets and entries of `engine.listings[listing]` to rank 0's
/// sink.
///
/// This solves the queries that have entries a second time. Their lengths are known by now, so they
/// can go in query order, in runs that fit the buffer, and nothing has to wait on disk.
void list_queries(const Engine& engine, std::size_t listing, const QuerySource& queries,
                  const Measures& measures, ResultSink& sink, const Progress& progress);

}  // namespace sluice
