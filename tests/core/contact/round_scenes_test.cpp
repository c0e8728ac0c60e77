// PENDULA_SCENES says how many scenes to try, and PENDULA_FIRST_SCENE from which seed.

#include <gtest/gtest.h>

#include <array>
#include <cstdio>

#include "contact/corner_scene.hpp"
#include "contact/mixed_scene.hpp"
#include "contact/round_check.hpp"
#include "contact/round_scene.hpp"
#include "support/seeds.hpp"

namespace pendula::testing {
namespace {

/// Each scene is also run 3 m to the side, 7 m lower and mirrored.
constexpr Placement kElsewhere{{3, -7}, -1};

RoundResult runRoundScene(int seed, Placement placement = {}) {
  return runGenerated(RoundScene(seed, false, placement), false, placement);
}

void printVerdicts(const std::array<int, 6>& verdicts) {
  std::printf("right %d, refused %d, warned %d, stopped %d, stalled %d, wrong %d\n", verdicts[0], verdicts[1],
              verdicts[2], verdicts[3], verdicts[4], verdicts[5]);
}

/// `sceneOf` takes a seed and a Placement.
template <class SceneOf>
void expectRightWhereverTheyAre(const std::vector<int>& seeds, bool soft, SceneOf sceneOf) {
  std::array<int, 6> verdicts{};
  int different = 0;
  int failingElsewhere = 0;
  for (const int seed : seeds) {
    const GeneratedScene scene = sceneOf(seed, Placement{});
    const RoundResult here = runGenerated(scene, soft);
    ++verdicts[static_cast<int>(here.verdict)];
    if (here.verdict == Verdict::Refused) continue;
    EXPECT_EQ(here.verdict, Verdict::Right) << "scene " << seed << ", " << here.reason << "\n" << scene.text;
    if (here.verdict != Verdict::Right) continue;
    const RoundResult elsewhere = runGenerated(sceneOf(seed, kElsewhere), soft, kElsewhere);
    EXPECT_EQ(elsewhere.verdict, Verdict::Right) << "scene " << seed << " elsewhere, " << elsewhere.reason;
    failingElsewhere += elsewhere.verdict != Verdict::Right ? 1 : 0;
    const int sample = firstSuddenDifference(here, elsewhere);
    EXPECT_EQ(sample, -1) << "scene " << seed << " moves otherwise elsewhere";
    different += sample >= 0 ? 1 : 0;
  }
  printVerdicts(verdicts);
  std::printf("elsewhere: %d move otherwise, %d not right\n", different, failingElsewhere);
  EXPECT_GT(verdicts[0], 4 * verdicts[1]);
}

TEST(RoundScenes, KeepTheirGapsAndTheirLedgerWhereverTheyAre) {
  expectRightWhereverTheyAre(seedsToTry(250), false,
                             [](int seed, Placement placement) { return RoundScene(seed, false, placement); });
}

TEST(MixedScenes, KeepTheirGapsAndTheirLedgerWhereverTheyAre) {
  expectRightWhereverTheyAre(seedsToTry(150), false,
                             [](int seed, Placement placement) { return MixedScene(seed, placement); });
}

// A wall's bend rests on the end of the floor, and cuts it by round-off.
TEST(MixedScenes, ACrossingTakesItsShortestWayOut) {
  for (const int seed : {14524, 22429})
    EXPECT_EQ(runGenerated(MixedScene(seed, {}), false).verdict, Verdict::Right) << seed;
}

TEST(SoftRoundScenes, KeepTheirGapsAndTheirLedgerWhereverTheyAre) {
  expectRightWhereverTheyAre(seedsToTry(100), true,
                             [](int seed, Placement placement) { return RoundScene(seed, true, placement); });
}

TEST(SoftRoundScenes, ThatWereHardStillPass) {
  const std::vector<std::vector<int>> kinds{
      // A wall's end at the corner of a solid, or of another wall.
      {538, 925, 1376, 1547, 1610, 1657, 1732, 2550},
      // A straight edge that lies on a curve up to its end.
      {1230, 1238, 2174, 3861},
      // A bent wall that reaches round a corner, and a curve that starts tangent to a wall.
      {2634, 797},
      // A touch that begins just as `auto` gives up the implicit method.
      {2551},
      // A corner that meets a corner, with several ways out.
      {172, 1180, 2707, 2809, 3522, 4445, 6961, 7043, 8221, 8529, 15139},
      // A corner in a notch or over a flat vertex, with its whole margin compressed.
      {399, 4268, 17911, 18833, 20340},
      // A curve whose end starts tangent to a wall.
      {499, 7607},
      // A particle or a rod at a seam.
      {323, 474, 518, 888},
      // A force that jumps under the implicit method, and a wheel that friction has stopped.
      {7700, 14430, 19507},
  };
  for (const std::vector<int>& seeds : kinds) {
    for (const int seed : seeds) {
      const RoundResult result = runGenerated(RoundScene(seed, true), true);
      EXPECT_EQ(result.verdict, Verdict::Right) << "scene " << seed << ", " << result.reason;
    }
  }
}

TEST(SoftRoundScenes, ATrialStepFarBelowAStaircaseIsGivenUp) {
  const RoundResult result = runGenerated(RoundScene(10060, true, kElsewhere), true, kElsewhere);
  EXPECT_EQ(result.verdict, Verdict::Right) << result.reason;
}

TEST(CornerScenes, KeepTheirGapsAndTheirLedger) {
  std::array<int, 6> verdicts{};
  for (const int seed : seedsToTry(1000)) {
    const CornerScene scene(seed);
    const RoundResult result = runGenerated(scene, true);
    ++verdicts[static_cast<int>(result.verdict)];
    if (result.verdict == Verdict::Refused) continue;
    EXPECT_EQ(result.verdict, Verdict::Right) << "scene " << seed << ", " << result.reason << "\n" << scene.text;
  }
  printVerdicts(verdicts);
  EXPECT_GT(2 * verdicts[0], verdicts[1]);
}

TEST(RoundScenes, AWallThatStartsThroughTheVerticesOfAnotherBodyIsRefused) {
  for (const int seed : {4715, 7371, 15451, 16051, 20464, 24433, 28785}) {
    const RoundResult result = runRoundScene(seed);
    EXPECT_NE(result.reason.find("too deep to part"), std::string::npos) << "scene " << seed << ", " << result.reason;
  }
}

TEST(RoundScenes, ARodThatTouchesTheCeilingWithEitherEndIsInTheRoom) {
  for (const Placement placement : {Placement{}, kElsewhere})
    EXPECT_EQ(runRoundScene(27095, placement).verdict, Verdict::Right);
}

TEST(RoundScenes, ThatWereHardStillPass) {
  const std::vector<std::vector<int>> kinds{
      // A curve that rolls on to a tangent wall, rods on a room's floor, a particle struck on a seam, ends that pass.
      {322, 653, 687, 950, 1040, 1867, 1985, 3103, 4703, 5254, 5418, 5663, 20197},
      // Blows and loads at a dead centre.
      {1720, 1857, 5995, 7227, 11629, 11704, 20403, 21279, 25627},
      // Friction that is shared by redundant contacts, or wedges a body.
      {2288, 3042, 5577, 9990, 15577, 26923, 27408},
      // A bowl on a floor of its own curvature, a rim in a corner, a particle between two thin walls, crossed walls.
      {18773, 20008, 27221, 16216, 18493, 22439, 27333},
  };
  for (const std::vector<int>& seeds : kinds) {
    for (const int seed : seeds) {
      const RoundResult result = runRoundScene(seed);
      EXPECT_EQ(result.verdict, Verdict::Right) << "scene " << seed << ", " << result.reason;
    }
  }
}

}  // namespace
}  // namespace pendula::testing
