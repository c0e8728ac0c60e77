#pragma once

#include <string>
#include <vector>

#include "base/json_text.hpp"
#include "studies/study_context.hpp"

namespace pendula {

// Each adds its rows to the context's table. They may pause, and throw RunError where there is no answer.

void studyEquilibrium(StudyContext& context);
void studyModes(StudyContext& context);
void studyResponse(StudyContext& context);
void studyOrbit(StudyContext& context);
void studyLyapunov(StudyContext& context);
void studySolve(StudyContext& context);
void studyFit(StudyContext& context);

/// The matrices A, B, C and D from the params of LoadOptions::inputs to the host's formulas, as JSON.
std::string describeLinearSystem(StudyContext& context);

/// As on the command line, for a scenario that states none.
inline double durationOf(const Simulation& run) { return run.model().settings.duration.value_or(10); }

}  // namespace pendula
