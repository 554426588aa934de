#include "adapters/scenario/weather_changes.hpp"

#include <algorithm>
#include <cmath>

#include "adapters/scenario/weather_series.hpp"

namespace dtc::scenario {
namespace {

constexpr double stale = 86'400;  // s from its time, past which a feed's weather is warned of.

class WeatherChanger final : public Actor {
 public:
  WeatherChanger(const EnvironmentPlan& plan, Environment& environment)
      : Actor({"weather", plan.source}), changes_(plan.changes), environment_(environment) {}

  Status open_feeds(const Terrain& terrain) {
    const EnvironmentSettings& settings = environment_.settings();
    start_ = changes_[0].date.value_or(midsummer_noon - settings.geo_origin.longitude * seconds_per_degree);
    double now = start_;  // Near enough to find a report's month.
    for (const WeatherChange& change : changes_) {
      now = change.date.value_or(now);
      Result<WeatherSeries> series =
          change.feed ? open_series(change, terrain, settings, now) : WeatherSeries{};
      if (!series) return series.status();
      if (series_.empty() && !change.date && series->is_dated) now = start_ = series->times[0];
      series_.push_back(*std::move(series));
      now += change.skip;
    }
    return {};
  }

  std::vector<Vec2> places(double /*duration*/) const override { return {}; }

  Status act(double time) override {
    for (; next_ < changes_.size() && changes_[next_].time <= time; ++next_) {
      const WeatherChange& change = changes_[next_];
      if (const Status made = make(change, series_[next_]); !made)
        return next_ == 0 ? made : Status(blamed(change.role, made.error()));
    }
    return follow_feeds(environment_.time());
  }

  std::string remark() const override { return remark_; }

 private:
  struct Following {
    const WeatherSeries* series;
    std::optional<Neighbourhood> where;
    DataMask data = all_weather;  ///< Less what has been written since.
    std::size_t next = 0;
  };

  Status make(const WeatherChange& change, const WeatherSeries& series) {
    const double now = next_ == 0 ? start_ : change.date.value_or(environment_.time());
    rate_ = change.rate.value_or(rate_);
    if (next_ == 0 || change.date || change.rate) {
      if (Status set = environment_.set_time(now, rate_); !set) return set;
    }
    if (change.feed) {
      std::erase_if(feeds_, [&](const Following& feed) { return feed.where == change.where; });
      feeds_.push_back({&series, change.where});
      check_dates(series, now);
    }
    for (Following& feed : feeds_) {
      if (!change.where || feed.where == change.where) feed.data &= ~change.written.data;
      if (change.date || feed.series == &series) {
        // The latest that is not yet to come, or else the first.
        const auto later = std::ranges::upper_bound(feed.series->times, now) - feed.series->times.begin();
        feed.next = static_cast<std::size_t>(std::max<std::ptrdiff_t>(later - 1, 0));
        if (Status sent = send_next(feed); !sent) return sent;
      }
    }
    Status status = send_written(change);
    if (status) status = skip(now, now + change.skip);
    return status ? environment_.update() : status;
  }

  void check_dates(const WeatherSeries& series, double now) {
    if (!series.is_dated || (now > series.times.front() - stale && now < series.times.back() + stale)) return;
    remark_ = "is from a feed that runs from " + utc_text(series.times.front()) + " to " +
              utc_text(series.times.back()) + ", but the time of day is " + utc_text(now);
  }

  Status send_written(const WeatherChange& change) {
    auto [weather, data] = change.written;
    if (data == 0) return {};
    set_wind(weather, change.wind.speed, change.wind.from + environment_.settings().geo_origin.north);
    if (!change.where) return environment_.send(UniformWeather{weather, data});
    return environment_.send(ObservedWeather{weather, data, change.where->at, change.where->radius});
  }

  Status send_next(Following& feed) {
    const Result<std::vector<WeatherMessage>> messages = feed.series->read(feed.next++, feed.data);
    return messages ? environment_.send(*messages) : messages.status();
  }

  static double next_time(const Following& feed) {
    return feed.next < feed.series->times.size() ? feed.series->times[feed.next] : infinity;
  }

  Status follow_feeds(double now) {
    for (Following& feed : feeds_) {
      while (next_time(feed) <= now) {
        if (Status sent = send_next(feed); !sent) return sent;
      }
    }
    return {};
  }

  /// In spells that end where a feed has news.
  Status skip(double now, double end) {
    Status status = follow_feeds(now);
    while (status && now < end) {
      double until = end;
      for (const Following& feed : feeds_) until = std::min(until, next_time(feed));
      status = environment_.pass_time(std::min(until - now, max_time_to_pass));
      now = until;
      if (status) status = follow_feeds(now);
    }
    return status;
  }

  const std::vector<WeatherChange>& changes_;
  Environment& environment_;
  std::vector<WeatherSeries> series_;  // For each change.
  std::vector<Following> feeds_;
  std::size_t next_ = 0;
  double start_ = 0;
  double rate_ = 1;
  std::string remark_;
};

}  // namespace

Result<std::unique_ptr<Actor>> make_weather_changer(const EnvironmentPlan& plan, const Terrain& terrain,
                                                    Environment& environment) {
  auto changer = std::make_unique<WeatherChanger>(plan, environment);
  if (const Status opened = changer->open_feeds(terrain); !opened) return opened.error();
  return {std::move(changer)};
}

}  // namespace dtc::scenario
