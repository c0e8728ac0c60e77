#include "readings/search_comparison.hpp"

#include "base/failure.hpp"
#include "base/json_text.hpp"
#include "base/text.hpp"
#include "geometry/textbook_searches.hpp"

namespace pendula {
namespace {

JsonText rowOfSearch(std::string_view method, const SearchResult& result) {
  const auto pair = [](Vec2 it) { return JsonText::listOf({it.x, it.y}); };
  return JsonText::object()
      .text("method", method)
      .number("distance", result.distance)
      .number("normalProduct", result.normalProduct)
      .number("evaluations", static_cast<double>(result.evaluations))
      .part("first", pair(result.first))
      .part("second", pair(result.second))
      .part("parameters", pair(result.parameters))
      .flag("converged", result.converged);
}

BodyDistance nearestOfContact(const Instance& instance, const Sample& sample, const std::string& contact) {
  const Selection selection = Query(instance).scope.select(Json{Json::Kind::String, 0, contact});
  if (selection.entry->section != Section::Contacts)
    throw InputError(ticked(selection.entry->name) + " is no contact.");

  BodyDistance least;
  for (int member = selection.first; member < selection.first + selection.count; ++member) {
    const std::optional<BodyDistance> touch =
        nearestOfRule(sample.model(), sample.state(), selection.entry->first + member, sample.y);
    if (touch && touch->distance < least.distance) least = *touch;
  }
  if (!(least.distance < kInfinity))
    throw InputError(ticked(contact) + " covers no pair of bodies, so it has no outlines to search.");
  return least;
}

}  // namespace

std::string compareSearches(const Instance& instance, const Sample& sample, const std::string& contact,
                            const SearchOptions& options) {
  constexpr int kFinestGrid = 2000;
  if (options.grid < 2 || options.grid > kFinestGrid) {
    throw InputError("The grid must have from 2 to " + withCommas(kFinestGrid) + " points a side.");
  }
  const Vec2 guess = options.guess.value_or(Vec2());
  if (!std::isfinite(guess.x + guess.y)) throw InputError("The guess must be two finite numbers.");

  const BodyDistance touch = nearestOfContact(instance, sample, contact);

  const auto placed = [&](int body, const SurfacePoint& spot) {
    const Outline& outline = sample.model().outlineOf(body);
    return Placed{outline, sample.model().motionOf(body, sample.y).frame,
                  outline.open && touch.distance > 0 ? WallSide() : sideAt(spot)};
  };
  const Placed first = placed(touch.firstBody, touch.onFirst);
  const Placed second = placed(touch.secondBody, touch.onSecond);
  return JsonText::list()
      .part("", rowOfSearch("grid", searchGrid(first, second, options.grid)))
      .part("", rowOfSearch("minimisation", searchDownhill(first, second, guess)))
      .part("", rowOfSearch("root", searchForRoot(first, second, guess)))
      .part("", rowOfSearch("engine", searchWithBounds(first, second)))
      .finished();
}

}  // namespace pendula
