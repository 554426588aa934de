#include "services/environment/almanac.hpp"

#include <dtc/environment.hpp>

#include "services/base/hash.hpp"
#include "services/base/text.hpp"
#include "services/environment/data.hpp"

namespace dtc::environment {
namespace {

constexpr std::uint64_t calendar_posting = 2;
constexpr std::uint64_t drift_posting = 3;
constexpr std::uint64_t first_message = std::uint64_t{1} << 63U;

DataMask data_of(const WeatherMessage& message) {
  if (const auto* grid = std::get_if<GriddedWeather>(&message)) return mask_of(grid->datum);
  const auto* station = std::get_if<ObservedWeather>(&message);
  return station != nullptr ? station->data : std::get<UniformWeather>(message).data;
}

/// Of the cells that it sets.
std::uint64_t hash_of_place(const WeatherMessage& message) {
  Hasher hash;
  hash.word(message.index());
  if (const auto* station = std::get_if<ObservedWeather>(&message))
    hash.number(station->at.x).number(station->at.y).number(station->radius);
  if (const auto* grid = std::get_if<GriddedWeather>(&message)) {
    for (const Vec3& v : {grid->first, grid->step}) hash.number(v.x).number(v.y).number(v.z);
    hash.word(grid->columns).word(grid->rows).word(grid->layers);
  }
  return hash.value();
}

/// What a message sets. One with the same key leaves nothing of it, and so takes its record.
struct Scope {
  explicit Scope(const WeatherMessage& message)
      : place(hash_of_place(message)), data(data_of(message)), is_everywhere(message.index() == 0) {}

  std::uint64_t key() const { return Hasher().word(place).word(data).value() | first_message; }
  bool covers(const Scope& other) const {
    return (other.data & ~data) == 0 && (is_everywhere || place == other.place);
  }

  std::uint64_t place;
  DataMask data;
  bool is_everywhere;
};

Error too_many_messages() {
  return fail(ErrorCode::limit_exceeded,
              {"at most ", max_weather_messages,
               " messages of weather may be in force; uniform weather replaces them"});
}

template <class T>
Status assign(const Result<T>& decoded, T& value) {
  if (decoded) value = *decoded;
  return decoded.status();
}

}  // namespace

Status Almanac::send(Noticeboard& board, double clock, std::span<const WeatherMessage> messages) const {
  if (Status status = board.check_writing(PostingKind::weather); !status) return status;
  if (messages.size() > max_weather_messages) return too_many_messages();
  for (const WeatherMessage& message : messages) {
    if (Status status = validate(message); !status) return status;
  }
  std::vector<Scope> held;
  held.reserve(messages_.size() + messages.size());
  for (const auto& [order, message] : messages_) held.emplace_back(*message);
  std::map<std::uint64_t, RankedWeather> writes;
  std::uint64_t rank = std::max(highest_rank_, static_cast<std::uint64_t>(clock * 1e6));
  for (const WeatherMessage& message : messages) {
    const Scope scope(message);
    if (scope.data == 0) continue;
    ++rank;
    std::erase_if(held, [&](const Scope& other) {
      if (!scope.covers(other)) return false;
      writes[other.key()] = {rank};
      return true;
    });
    held.push_back(scope);
    writes[scope.key()] = {rank, std::make_shared<const WeatherMessage>(message)};
  }
  if (held.size() > std::max(max_weather_messages, messages_.size())) return too_many_messages();
  for (const auto& [key, weather] : writes) {
    if (Status status = board.post(PostingKind::weather, key, encode(weather)); !status) return status;
  }
  return {};
}

Status Almanac::send(Noticeboard& board, const Calendar& calendar) {
  return board.post(PostingKind::weather, calendar_posting, encode(calendar));
}

Status Almanac::send(Noticeboard& board, const CloudDrift& drift) {
  return board.post(PostingKind::weather, drift_posting, encode(drift));
}

Status Almanac::take(const Posting& posting, Postbag& postbag) {
  latest_ = std::max(latest_, {posting.time, posting.writer});
  if (posting.id >= first_message) return take_weather(posting, postbag);
  if (posting.id == calendar_posting) return assign(decode_calendar(posting.value), calendar_);
  if (posting.id == drift_posting) return assign(decode_drift(posting.value), drift_);
  if (posting.id == ground_posting) ground_ = posting.value;
  return {};
}

Status Almanac::take_weather(const Posting& posting, Postbag& postbag) {
  const Result<RankedWeather> weather = decode_weather(posting.value);
  if (!weather) return weather.status();
  if (const auto old = ranks_.find(posting.id); old != ranks_.end()) {
    // A snapshot was restored, or the loser of a race was here first.
    postbag.is_void = postbag.is_void || weather->rank < old->second + (weather->message ? 0 : 1);
    messages_.erase({old->second, posting.id});
    ranks_.erase(old);
  }
  highest_rank_ = std::max(highest_rank_, weather->rank);
  if (!weather->message) return {};
  const Order order{weather->rank, posting.id};
  messages_[order] = weather->message;
  ranks_[posting.id] = weather->rank;
  earliest_new_ = std::min(earliest_new_.value_or(order), order);
  return {};
}

void Almanac::finish(Postbag& postbag) {
  if (!earliest_new_) return;
  for (auto each = messages_.lower_bound(*earliest_new_); each != messages_.end(); ++each)
    postbag.messages.emplace_back(each->second);
  earliest_new_.reset();
}

std::vector<SharedWeather> Almanac::in_force() const {
  std::vector<SharedWeather> all;
  all.reserve(messages_.size());
  for (const auto& [order, message] : messages_) all.push_back(message);
  return all;
}

DataMask Almanac::data() const {
  DataMask data = 0;
  for (const auto& [order, message] : messages_) data |= data_of(*message);
  return data;
}

}  // namespace dtc::environment
