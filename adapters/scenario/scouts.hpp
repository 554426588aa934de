#pragma once

#include <map>
#include <optional>
#include <vector>

#include <dtc/core.hpp>
#include <dtc/core_environment.hpp>

#include "adapters/scenario/scenario.hpp"

namespace dtc::scenario {

/// One answer to a question about a route, and what became of it.
struct RouteAnswer {
  const RouteQuestion* question = nullptr;
  double time = 0;  ///< s
  PlannedRoute route;
  std::optional<RouteCut> cut;
  double cut_time = 0;  ///< s
};

struct SightAnswer {
  const SightQuestion* question = nullptr;
  double time = 0;  ///< s
  Sighting sighting;
  std::vector<Seeing> bands;  ///< For each `Band`, if there is an environment.
};

/// Each in the order of time.
struct Answers {
  std::vector<RouteAnswer> routes;
  std::vector<SightAnswer> sight_lines;
};

/// Answers those of a scenario's questions that are for one core, and watches the routes. The scenario, the
/// core, its environment, which may be null, and the answers outlive it.
class Scouts {
 public:
  Scouts(const Scenario& scenario, std::size_t peer, const Core& core, const Environment* environment,
         Answers& answers);
  Scouts(const Scouts&) = delete;
  Scouts& operator=(const Scouts&) = delete;

  /// Answers what is due. With `watch`, it first looks for routes that have been cut.
  Status look(double time, bool watch);

 private:
  Status connect();
  void note(const RouteCut& cut);
  /// These two say whether the question is answered, and not pending.
  Result<bool> answer(const RouteQuestion& question);
  Result<bool> answer(const SightQuestion& question);
  template <class Question>
  Status answer_due(std::vector<const Question*>& open);

  const Core& core_;
  const Environment* environment_;
  Answers& answers_;
  std::vector<const RouteQuestion*> open_routes_;
  std::vector<const SightQuestion*> open_lines_;
  std::optional<Mobility> mobility_;  // Made at the first question.
  std::map<std::string, MoverId> movers_;
  std::vector<std::size_t> watched_;  // Places in the answers.
  double time_ = 0;
};

}  // namespace dtc::scenario
