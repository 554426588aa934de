#include "adapters/scenario/scouts.hpp"

#include <algorithm>

#include <dtc/core_mobility.hpp>

namespace dtc::scenario {

Scouts::Scouts(const Scenario& scenario, std::size_t peer, const Core& core, const Environment* environment,
               Answers& answers)
    : core_(core), environment_(environment), answers_(answers) {
  for (const RouteQuestion& question : scenario.route_questions) {
    if (question.role.peer == peer) open_routes_.push_back(&question);
  }
  for (const SightQuestion& question : scenario.sight_questions) {
    if (question.role.peer == peer) open_lines_.push_back(&question);
  }
}

Status Scouts::connect() {
  if (mobility_) return {};
  Result<Mobility> made = connect_mobility(core_);
  if (!made) return made.status();
  return mobility_.emplace(*std::move(made)).set_command(RoutesCut([this](std::span<const RouteCut> cuts) {
    for (const RouteCut& cut : cuts) note(cut);
  }));
}

void Scouts::note(const RouteCut& cut) {
  const auto place =
      std::ranges::find(watched_, cut.route, [&](std::size_t i) { return answers_.routes[i].route.id; });
  if (place == watched_.end()) return;
  RouteAnswer& answer = answers_.routes[*place];
  watched_.erase(place);
  answer.cut = cut;
  answer.cut_time = time_;
  if (answer.question->replan) open_routes_.push_back(answer.question);
}

Result<bool> Scouts::answer(const RouteQuestion& question) {
  if (!movers_.contains(question.mover.name)) {
    const Result<MoverId> id = mobility_->add_mover(question.mover);
    if (!id) return id.error();
    movers_[question.mover.name] = *id;
  }
  RouteRequest request = question.request;
  request.mover = movers_[question.mover.name];
  request.watch = true;
  PlannedRoute route;
  const Status status = mobility_->plan({&request, 1}, {&route, 1});
  if (!status && !status.is(ErrorCode::pending)) return status.error();
  if (route.outcome == RouteOutcome::pending) return false;
  if (route.outcome == RouteOutcome::found) watched_.push_back(answers_.routes.size());
  answers_.routes.push_back({&question, time_, std::move(route)});
  return true;
}

Result<bool> Scouts::answer(const SightQuestion& question) {
  Sighting sighting;
  const Status status = mobility_->sight({&question.line, 1}, {&sighting, 1});
  if (!status && !status.is(ErrorCode::pending)) return status.error();
  if (sighting.visibility == Visibility::pending) return false;
  std::vector<Seeing> bands(environment_ ? band_count : 0);
  for (std::size_t band = 0; band < bands.size(); ++band) {
    const Status seen =
        dtc::look(*mobility_, *environment_, static_cast<Band>(band), {&question.line, 1}, {&bands[band], 1});
    if (!seen) return seen.error();
  }
  answers_.sight_lines.push_back({&question, time_, sighting, std::move(bands)});
  return true;
}

template <class Question>
Status Scouts::answer_due(std::vector<const Question*>& open) {
  for (const Question*& question : open) {
    if (time_ < question->time) continue;
    if (Status connected = connect(); !connected) return connected;
    const Result<bool> answered = answer(*question);
    if (!answered) return blamed(question->role, answered.error());
    if (*answered) question = nullptr;
  }
  std::erase(open, nullptr);
  return {};
}

Status Scouts::look(double time, bool watch) {
  time_ = time;
  if (watch && !watched_.empty()) {
    if (Status status = mobility_->check_routes(); !status && !status.is(ErrorCode::pending)) return status;
  }
  const Status status = answer_due(open_routes_);
  return status ? answer_due(open_lines_) : status;
}

}  // namespace dtc::scenario
