#pragma once

#include <string>

#include "input/recording/capability_listing.h"
#include "input/recording/described_format.h"
#include "input/recording/fields.h"

namespace inputbus::recording {

// The output of evtest.
class EvtestFormat final : public DescribedFormat {
 public:
  using DescribedFormat::DescribedFormat;

  static bool isStart(std::string_view line);

  bool readLine(std::string_view line) override;

 private:
  evdev::Description takeDescription() override;
  void readEvent(Fields& fields);

  std::string _name;
  CapabilityListing _listing;
  bool _listed = false;  // The list is over, and no event has come yet.
};

}  // namespace inputbus::recording
