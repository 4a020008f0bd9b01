#pragma once

#include "engine/engine.hpp"
#include "engine/measures.hpp"
#include "engine/phase_clock.hpp"
#include "engine/wave.hpp"

namespace sluice {

/// Collective. Solves every query.
Measures measure_queries(const Engine& engine, const QuerySource& queries, PhaseClock& clock,
                         const Progress& progress);

}  // namespace sluice
