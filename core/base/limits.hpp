#pragma once

#include <cstdint>

/// What a scenario may ask for. docs/limits.md lists these for users.
namespace pendula::limits {

inline constexpr int kTextBytes = 8 << 20;
inline constexpr int kJsonNesting = 64;
inline constexpr int kJsonValues = 500'000;
inline constexpr int kFormulaBytes = 200'000;
inline constexpr int kFormulaNesting = 200;
/// Params and lets that wait for each other.
inline constexpr int kDefinitionNesting = 200;
/// Brackets and operators, through all those definitions.
inline constexpr int kTotalNesting = 1000;
inline constexpr int kIndexes = 4;
inline constexpr int kGroupMembers = 2'000'000;
inline constexpr int kScenarioMembers = 5'000'000;
/// In one formula, nested sums multiplied out.
inline constexpr int kSumTerms = 1'000'000;
/// Operations in all formulas with their derivatives.
inline constexpr int kGraphNodes = 2'000'000;
/// Units of counted work in one operation that is read.
inline constexpr int kWorkOfOperation = 5;
/// Operations read for one formula, with its sums and the definitions that it is the first to use.
inline constexpr std::int64_t kFormulaOperations = 15'000'000;
/// Bodies in one `gravitation`, or in one `pair` without a cutoff.
inline constexpr int kAllPairsBodies = 5'000;
/// Operations read while one scenario loads, over all members.
inline constexpr std::int64_t kLoweredOperations = 200'000'000;
/// Entries of the factors of the constrained mass matrix.
inline constexpr int kFactorEntries = 4'000'000;
/// Operations to work those factors out, which cannot pause.
inline constexpr std::int64_t kFactorOperations = 200'000'000;
/// Of one table.
inline constexpr int kTableRows = 200'000;
inline constexpr int kCableStops = 200;
/// Of one beam.
inline constexpr int kBeamElements = 1'000;
inline constexpr int kSweepRuns = 100'000;
inline constexpr int kOutlinePoints = 10'000;
/// Pieces that bend one way, which a bounded curve is cut into.
inline constexpr int kCurveArcs = 60'000;
/// Straight edges of all distinct shapes.
inline constexpr int kOutlineEdges = 3'000'000;
/// What one curved outline counts as, among the operations read.
inline constexpr int kOperationsOfCurve = 20'000;
inline constexpr int kMessages = 30;

}  // namespace pendula::limits
