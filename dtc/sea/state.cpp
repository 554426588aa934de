#include "dtc/sea/state.hpp"

#include "services/base/hash.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/sea/fades.hpp"

namespace dtc {

using namespace sea;

namespace {

constexpr double notice = 5;    // s before new trains begin to fade in, for all replicas to prepare them.
constexpr double patience = 5;  // s, with the core whose turn it is to draw them.

bool has_changed(Vec2 before, Vec2 wind) {
  return length(wind - before) > std::max(0.01 * length(wind), 0.05);
}

SeaLight light_of(const std::optional<Environment>& environment) {
  if (!environment || !environment->exists())
    return {{0, -0.5, std::sqrt(0.75)}, {95'000, 90'000, 82'000}, {1500, 2800, 6000}, {6000, 7500, 9500}, {}};
  const Sky sky = environment->sky();
  const Luminary& brighter = sky.sun.illuminance >= sky.moon.illuminance ? sky.sun : sky.moon;
  SeaLight light{brighter.direction, brighter.colour, sky.zenith, sky.horizon, sky.glow};
  const double luminance = 0.2126 * light.sun[0] + 0.7152 * light.sun[1] + 0.0722 * light.sun[2];
  for (float& each : light.sun)
    each *= luminance > 0 ? static_cast<float>(brighter.illuminance / luminance) : 0;
  return light;
}

SeaSummary summary_of(std::span<const WeighedWaves> sets, double level, double clock) {
  constexpr std::array<double, 9> wmo_heights{0.0005, 0.1, 0.5, 1.25, 2.5, 4, 6, 9, 14};
  double variance = 0;
  Vec2 travel;
  for (const auto& [set, shoal, weight] : sets) {
    for (const WaveTrain& train : set->trains) {
      variance += square(weight * train.amplitude) / 2;
      travel = travel + train.direction * square(weight * train.amplitude);
    }
  }
  const WaveSet& strongest = *std::ranges::max_element(sets, {}, &WeighedWaves::weight)->waves;
  const double height = 4 * std::sqrt(variance);
  return {.exists = true,
          .clock = clock,
          .level = level,
          .depth = strongest.depth,
          .significant_height = height,
          .peak_period = strongest.peak_period,
          .from = variance > 0 ? std::fmod(std::atan2(travel.x, travel.y) / radians(1) + 180, 360) : 0,
          .wind = sets.back().waves->wind,
          .code = static_cast<std::uint32_t>(std::ranges::lower_bound(wmo_heights, height) -
                                             wmo_heights.begin())};
}

}  // namespace

Sea::State::State(const std::shared_ptr<Backend>& core, const Environment* environment)
    : core_(core), seabed_(*core) {
  if (environment) environment_ = environment->borrow();
  core->board().bursts(bookmark_);
  const auto first = std::make_shared<Snapshot>();
  first->light = light_of(environment_);
  snapshot.set(first);
}

Result<std::shared_ptr<Backend>> Sea::State::core() const {
  const std::shared_ptr<Backend> backend = core_.lock();
  if (!backend) return Error{ErrorCode::stale_id, "the core of this sea has been destroyed"};
  return std::shared_ptr<Backend>(backend, &backend->native());
}

Status Sea::State::keep_watch(const std::function<Status(Watch&)>& work) {
  if (is_busy_)
    return fail(ErrorCode::busy, {"a command of the sea may only query it, and manage its hulls"});
  is_busy_ = true;
  const std::unique_ptr<bool, void (*)(bool*)> release(&is_busy_, [](bool* flag) { *flag = false; });
  const Result<std::shared_ptr<Backend>> backend = core();
  const Result<double> clock = backend ? (*backend)->board().clock() : backend.error();
  if (!clock) return clock.status();
  FirstError errors(log);
  Watch watch{**backend, (*backend)->board(), *clock, snapshot.get()->summary.level, errors};
  take_in(watch);
  const Status status = work(watch);
  take_in(watch);
  return status ? errors.status() : status;
}

void Sea::State::take_in(Watch& watch) {
  Noticeboard::Latest latest = watch.board.read(bookmark_);
  if (latest.was_reset) {
    state.reset();
    book_ = {};
    latest_ = {};
    shipping.clear();
  }
  const auto warn = [&](const Status& status) {
    if (!status)
      watch.errors.warn("a peer's or a store's record of the sea is ignored: " + status.error().message);
  };
  for (const Posting& posting : latest.postings) {
    if (posting.kind == PostingKind::weather) warn(take(posting));
  }
  if (state && !snapshot.get()->summary.exists) watch.level = state->level;
  for (const Posting& posting : latest.postings) {
    if (posting.kind == PostingKind::effect && is_of_the_sea(posting.id)) warn(shipping.take(watch, posting));
  }
}

Status Sea::State::take(const Posting& posting) {
  latest_ = std::max(latest_, {posting.time, posting.writer});
  if (posting.id == waves_posting) {
    Result<WaveBook> book = decode_book(posting.value, book_);
    if (book) book_ = std::move(*book);
    return book.status();
  }
  if (posting.id != sea_posting) return {};
  if (posting.value.empty()) {
    state.reset();
    shipping.clear();
    return {};
  }
  Result<SeaState> read = decode_state(posting.value);
  if (read) state_hash_ = hash_of(state.emplace(std::move(*read)));
  return read.status();
}

std::optional<Vec2> Sea::State::wind_for(const SeaState& wanted) const {
  if (wanted.wind || !environment_) return wanted.wind;
  const Result<Weather> weather = environment_->weather({0, 0, wanted.level + 10});
  if (!weather) return std::nullopt;
  return Vec2{weather->wind_east, weather->wind_north};
}

Result<WaveBook> Sea::State::with_new_trains(Watch& watch, const SeaState& wanted, double start,
                                             double fade) {
  seabed_.follow(watch);
  const Result<std::shared_ptr<const BedChart>> bed = seabed_.soundings(watch.core, wanted.coast);
  if (!bed) return bed.error();
  const double depth =
      std::max(wanted.depth.value_or(*bed ? (*bed)->open_depth(wanted.level) : infinity), least_depth);
  WaveBook book = state ? book_ : WaveBook{};
  const WaveSet* newest = book.sets.empty() ? nullptr : book.sets.back().set.get();
  const Vec2 last_wind = newest ? newest->wind : Vec2{};
  Vec2 wind = wind_for(wanted).value_or(last_wind);
  if (!wanted.wind && !has_changed(last_wind, wind)) wind = last_wind;

  std::vector<SpectralValue> values = spectrum_of(wanted, wind);
  std::vector<SpectralValue> adjusted = values;
  if (const Status status = WaveSpectrum{spectrum}(wind, adjusted); !status) return status.error();
  for (std::size_t i = 0; i < values.size(); ++i) values[i].density = adjusted[i].density;
  if (const Status status = spectrum ? validate_densities(values) : Status{}; !status)
    return fail(ErrorCode::command_failed,
                {"the '", WaveSpectrum::name, "' command: ", status.error().message});

  const auto draw = [&](std::uint64_t number) { return draw_trains(wanted, wind, depth, values, number); };
  if (newest && newest->start <= start) {
    // A host may send its state in every frame.
    if (book.state == hash_of(wanted) && newest->start + newest->fade <= start + fade &&
        newest->wind == wind && newest->depth == depth &&
        draw(book.drawn - 1).trains == book.sets.back().drawn)
      return book;
    // A sudden change keeps the phases, so that a step of the level leaves the waves as they are.
    if (fade == 0) {
      start = newest->start;
      --book.drawn;
    }
  }
  DrawnWaves drawn = draw(book.drawn);
  const WaveSet set{start, fade, wanted.level, depth, drawn.peak_period, wind, wanted.coast, wanted.frozen};
  book.add(stored_waves(set, std::move(drawn.trains), wanted.choppiness), watch.clock);
  book.state = hash_of(wanted);
  return book;
}

Status Sea::State::set_state(const SeaState& wanted, double fade) {
  return keep_watch([&](Watch& watch) {
    Status status = first_failure({validate(wanted), check_range("the fade", fade, 0, 86'400),
                                   watch.board.check_writing(PostingKind::weather)});
    const Result<WaveBook> book = status ? with_new_trains(watch, wanted, watch.clock, fade) : status.error();
    status = book ? watch.board.post(PostingKind::weather, sea_posting, encode(wanted)) : book.status();
    if (status) status = watch.board.post(PostingKind::weather, waves_posting, encode(*book));
    take_in(watch);
    if (status) renew(watch);
    return status;
  });
}

Status Sea::State::drain() {
  return keep_watch([&](Watch& watch) {
    Status status = watch.board.post(PostingKind::weather, sea_posting, {});
    if (status) status = watch.board.post(PostingKind::weather, waves_posting, {});
    take_in(watch);
    renew(watch);
    return status;
  });
}

// One core draws for all: the last to have written any weather, or another if that is late.
Status Sea::State::follow_wind(Watch& watch) {
  const WaveSet* newest = book_.sets.empty() ? nullptr : book_.sets.back().set.get();
  // One of the two records may be on its way, or they have lost a race to different writers.
  const bool is_torn = newest == nullptr || book_.state != state_hash_;
  const bool is_fading =
      newest != nullptr && book_.sets.size() > 1 && watch.clock < newest->start + newest->fade;
  bool is_due = is_torn;
  if (is_fading) {
    // A clock that has gone back would leave a fade unfinished for as long.
    is_due = is_due || newest->start > watch.clock + 12 * notice;
  } else if (!is_due && !state->frozen && state->spectrum != Spectrum::measured) {
    is_due = has_changed(newest->wind, wind_for(*state).value_or(newest->wind));
  }
  due_since_ = is_due ? std::min(due_since_, watch.clock) : infinity;
  const std::uint64_t writer = watch.board.writer();
  const bool has_turn = latest_.second == writer && !is_torn;
  const double wait = has_turn ? 0 : patience * (1 + static_cast<double>(mixed(writer) % 64) / 64);
  if (!is_due || watch.clock - due_since_ < wait || !watch.board.check_writing(PostingKind::weather))
    return {};
  const Result<WaveBook> book = with_new_trains(watch, *state, watch.clock + notice, state->response_time);
  if (!book) return book.is(ErrorCode::pending) ? Status{} : book.status();
  return watch.board.post(PostingKind::weather, waves_posting, encode(*book));
}

void Sea::State::renew(Watch& watch) {
  const auto next = std::make_shared<Snapshot>();
  next->summary.clock = watch.clock;
  next->light = light_of(environment_);
  seabed_.follow(watch);
  next->sets = seabed_.weigh(watch, state ? book_ : WaveBook{});
  if (!next->sets.empty()) {
    watch.level = 0;
    for (const auto& [set, shoal, weight] : next->sets) watch.level += square(weight) * set->level;
    const Coast& coast = next->sets.back().waves->coast;
    if (const auto bed = seabed_.soundings(watch.core, coast)) next->soundings = *bed;
    next->surface.emplace(next->sets, watch.clock, seabed_.ice(watch, coast),
                          shipping.advance(watch, next->soundings));
    next->spouts = shipping.spouts(watch.clock);
    next->summary = summary_of(next->sets, watch.level, watch.clock);
  }
  snapshot.set(next);
}

Status Sea::State::update() {
  return keep_watch([&](Watch& watch) {
    if (state) watch.errors.note(follow_wind(watch));
    for (const Burst& burst : watch.board.bursts(bookmark_)) {
      if (state && burst.water > 0) shipping.burst(watch, burst);
    }
    take_in(watch);
    renew(watch);
    const std::shared_ptr<const Snapshot> now = snapshot.get();
    shipping.push(watch, now->surface ? &*now->surface : nullptr);
    return Status{};
  });
}

}  // namespace dtc
