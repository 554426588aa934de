#pragma once

// What a gateway exchanges with an `Environment`, and what DIS leaves out of that. See docs/dis.md.

#include <dtc/dis/tables.hpp>
#include <dtc/effects.hpp>

namespace dtc::dis {

/// What a process or a round makes. Rows are chosen as in the other tables.
struct EffectRow {
  std::string name;
  std::vector<TypePattern> types;
  std::variant<SmokeSource, FlareRound> source;
  /// For a round: the warhead that it must have. A whole thousand stands for all from there to the next.
  std::optional<std::uint16_t> warhead;
};

/// What the values of a Gridded Data PDU mean. The datum is each of them times the scale, plus the offset.
struct GridSample {
  std::uint16_t type = 0;  ///< The sample type. Of rows with the same, the last holds.
  Datum datum = Datum::temperature;
  double scale = 1;
  double offset = 0;
};

/// The standard numbers no sample types. Ours are this plus the number of the `Datum`, in its units.
inline constexpr std::uint16_t first_sample_type = 0x4400;

std::vector<EffectRow> standard_obscurants();
std::vector<EffectRow> standard_payloads();
std::vector<GridSample> standard_samples();

struct EnvironmentLink {
  bool receive_effects = true;  ///< From Environmental Processes and Detonations.
  bool receive_weather = true;  ///< From Gridded Data.
  bool raise_dust = true;       ///< Behind the entities that have running gear.
  bool send_effects = true;     ///< Those that this core released for all its replicas.
  bool send_weather = false;    ///< From the gateway that computes. An exercise should have one such source.

  double heartbeat = 15;          ///< s between the PDUs of a process that has not changed.
  double timeout = 36;            ///< s without news, after which another's process is put out.
  double weather_heartbeat = 60;  ///< s
  std::uint16_t first_process =
      50'000;  ///< Our processes are numbered from here, apart from the host's entities.

  /// By the type of a process, or of the source in its state record.
  std::vector<EffectRow> obscurants = standard_obscurants();
  std::vector<EffectRow> payloads = standard_payloads();  ///< By a Detonation's munition and warhead.
  std::vector<GridSample> samples =
      standard_samples();  ///< The last row for a datum is the one that is sent.
};

/// Names the first value that is out of range, and its row.
Status validate(const EnvironmentLink& link);

}  // namespace dtc::dis
