// PENDULA_SCENES says how many scenes to try, and PENDULA_FIRST_SCENE from which seed.

#include <gtest/gtest.h>

#include <array>
#include <cstdio>

#include "contact/round_check.hpp"
#include "support/seeds.hpp"

namespace pendula::testing {
namespace {

/// Each scene is also run 3 m to the side, 7 m lower and mirrored.
constexpr Placement kElsewhere{{3, -7}, -1};

TEST(RoundScenes, KeepTheirGapsAndTheirLedgerWhereverTheyAre) {
  std::array<int, 6> verdicts{};
  int different = 0;
  for (const int seed : seedsToTry(250)) {
    const RoundResult here = runRoundScene(seed, false);
    ++verdicts[static_cast<int>(here.verdict)];
    if (here.verdict == Verdict::Refused) continue;
    EXPECT_EQ(here.verdict, Verdict::Right) << "scene " << seed << ", " << here.reason << "\n"
                                            << RoundScene(seed, false).text;
    if (here.verdict != Verdict::Right) continue;
    const RoundResult elsewhere = runRoundScene(seed, false, kElsewhere);
    EXPECT_EQ(elsewhere.verdict, Verdict::Right) << "scene " << seed << " elsewhere, " << elsewhere.reason;
    const int sample = firstSuddenDifference(here, elsewhere);
    EXPECT_EQ(sample, -1) << "scene " << seed << " moves otherwise elsewhere";
    different += sample >= 0 ? 1 : 0;
  }
  std::printf("right %d (otherwise elsewhere %d), refused %d, warned %d, stopped %d, stalled %d, wrong %d\n",
              verdicts[0], different, verdicts[1], verdicts[2], verdicts[3], verdicts[4], verdicts[5]);
  EXPECT_GT(verdicts[0], 4 * verdicts[1]);
}

TEST(RoundScenes, AWallThatStartsThroughTheVerticesOfAnotherBodyIsRefused) {
  for (const int seed : {4715, 7371, 15451, 16051, 20464, 24433, 28785}) {
    const RoundResult result = runRoundScene(seed, false);
    EXPECT_NE(result.reason.find("too deep to part"), std::string::npos) << "scene " << seed << ", " << result.reason;
  }
}

TEST(RoundScenes, ARodThatTouchesTheCeilingWithEitherEndIsInTheRoom) {
  for (const Placement placement : {Placement{}, kElsewhere})
    EXPECT_EQ(runRoundScene(27095, false, placement).verdict, Verdict::Right);
}

TEST(RoundScenes, ThatWereHardStillPass) {
  // A curve that rolls on to a tangent wall, rods on a room's floor, a particle struck on a seam, ends that pass.
  for (const int seed : {322, 653, 687, 950, 1040, 1867, 1985, 3103, 4703, 5254, 5418, 5663, 20197}) {
    const RoundResult result = runRoundScene(seed, false);
    EXPECT_EQ(result.verdict, Verdict::Right) << "scene " << seed << ", " << result.reason;
  }
}

}  // namespace
}  // namespace pendula::testing
