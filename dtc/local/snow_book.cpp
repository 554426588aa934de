#include "dtc/local/snow_book.hpp"

#include "dtc/local/record_copy.hpp"
#include "services/base/text.hpp"
#include "services/snow/under_sea.hpp"

namespace dtc {
namespace {

constexpr RecordKey rules_key{EntryKey::Kind::snow, 0};
constexpr RecordKey pack_key{EntryKey::Kind::snow, 1};
constexpr double thaw = 100;  // m of turnover that a summer stands for: more than any track outlasts.

}  // namespace

void SnowBook::set(SupplySnow command) {
  adjust_ = std::move(command);
  if (rules_) lay(winter(), everywhere);
}

void SnowBook::set(SnowChanged command) {
  observer_ = std::move(command);
  untold_ = rules_ ? std::optional(everywhere) : std::nullopt;
}

void SnowBook::set_tide(const std::optional<Tide>& tide) {
  follow();
  tide_ = tide;
  if (rules_) lay(winter(), everywhere);
}

Status SnowBook::check_writer() const {
  if (!is_client_) return {};
  return fail(ErrorCode::invalid_argument,
              {"a client may not change the snow; its authority or a controller may"});
}

Status SnowBook::set_rules(std::string_view text) {
  if (Status status = check_writer(); !status) return status;
  const Result<SnowRules> rules = read_snow_rules(text);
  const Result<Stamp> now = rules ? stamper_() : rules.error();
  if (!now) return now.status();
  follow();
  Snowpack pack;
  pack.turnover = pack_.turnover + thaw;
  if (!rules->text.empty()) pack = first_pack(*rules, pack_);
  const std::span bytes = std::as_bytes(std::span(rules->text));
  records_.write(rules_key, {bytes.begin(), bytes.end()}, *now);
  records_.write(pack_key, encode(pack), *now);
  follow();
  return {};
}

Status SnowBook::edit(const std::function<Status(Snowpack&)>& change) {
  if (Status status = check_writer(); !status) return status;
  const Result<Stamp> now = stamper_();
  if (!now) return now.status();
  follow();
  if (!rules_)
    return fail(ErrorCode::invalid_argument,
                {"there are no rules for snow: set some first, such as 'depth = 0'"});
  Snowpack pack = pack_;
  if (Status status = change(pack); !status) return status;
  records_.change(pack_key, encode(pack), *now);
  follow();
  return {};
}

Status SnowBook::add(double depth) {
  return edit([&](Snowpack& pack) { return add_snow(pack, *rules_, depth); });
}

Status SnowBook::weather(std::span<const SnowWeather> spells) {
  return edit([&](Snowpack& pack) { return dtc::weather(pack, spells); });
}

bool SnowBook::read_rules() {
  if (!renew(rules_value_, records_.find(rules_key))) return false;
  std::string text(rules_value_.size(), ' ');
  std::ranges::transform(rules_value_, text.begin(), [](std::byte each) { return static_cast<char>(each); });
  Result<SnowRules> rules = read_snow_rules(text);
  if (!rules) {
    complaint_ = "a peer's or a store's rules for snow are ignored: " + rules.error().message;
    return false;
  }
  text_.set(rules->text);
  rules_ = rules->text.empty() ? std::nullopt : std::optional(*std::move(rules));
  return true;
}

bool SnowBook::read_pack() {
  if (!renew(pack_value_, records_.find(pack_key))) return false;
  const Result<Snowpack> pack = pack_value_.empty() ? Snowpack{} : decode_snowpack(pack_value_);
  if (pack)
    pack_ = *pack;
  else
    complaint_ = "a peer's or a store's snowpack is ignored: " + pack.error().message;
  return static_cast<bool>(pack);
}

void SnowBook::follow() {
  features_.follow();
  const bool may_differ = std::exchange(position_, records_.end()) != records_.end() ||
                          times_cleared_ != records_.times_cleared();
  times_cleared_ = records_.times_cleared();
  if (!may_differ && !rules_) return;
  const bool new_rules = may_differ && read_rules();
  const bool new_pack = may_differ && read_pack();
  Box2 changed = padded(features_.take_reshaped(), snow_reach);
  if (new_rules || terrain_ != ground_.base().shape_version()) changed = everywhere;
  if (!new_rules && (!rules_ || (!new_pack && is_empty(changed)))) return;

  if (!is_empty(changed)) {
    shaper_ = make_shaper();
    if (is_apart_) apart_ = make_shaper();
  }
  const Winter before = winter();
  const Winter now = rules_ ? winter_of(*rules_, pack_) : Winter{};
  const auto turnover = static_cast<std::uint32_t>(rounded(pack_.turnover / snow_unit));
  if (std::exchange(turnover_, turnover) != turnover ||
      std::tie(now.depth, now.density, now.ice) != std::tie(before.depth, before.density, before.ice))
    changed = everywhere;
  winter_.set(now);
  if (now != before && !untold_) untold_ = nowhere;
  if (!is_empty(changed)) lay(now, changed);
}

std::shared_ptr<const SnowShaper> SnowBook::make_shaper() const {
  return rules_ ? std::make_shared<SnowShaper>(*rules_, ground_.base(), features_.store()) : nullptr;
}

void SnowBook::lay(const Winter& winter, const Box2& changed) {
  SnowField field{{}, turnover_, winter.always_crawl};
  if (shaper_) {
    field.supply = SupplySnow([shaper = shaper_, apart = apart_, is_apart = is_apart_, winter, tide = tide_,
                               &base = ground_.base(),
                               adjust = adjust_](std::span<const Vec2> at, std::span<SnowLayer> layers) {
      Status status = (apart && is_apart() ? apart : shaper)->layers(winter, at, layers);
      if (status && tide) status = flood(*tide, base, at, layers);
      return status ? adjust(at, layers) : status;
    });
  }
  ground_.set_snow(std::move(field));
  terrain_ = ground_.base().shape_version();
  unshown_ = united(unshown_, changed);
  untold_ = united(untold_.value_or(nowhere), changed);
  followers_.tell_of_snow(changed);
}

void SnowBook::announce(FirstError& errors) {
  follow();
  if (!complaint_.empty()) errors.warn(std::exchange(complaint_, {}));
  const std::optional<Box2> area = std::exchange(untold_, std::nullopt);
  if (area && !errors.note(SnowChanged{observer_}(winter(), *area)))
    untold_ = united(untold_.value_or(nowhere), *area);
}

}  // namespace dtc
