#pragma once

#include <functional>

#include "core/training/puppet.h"

namespace facetier {

/// Gives the act at a time in seconds.
using Script = std::function<Act(float)>;

/// 1 between two times, with soft edges of `ramp` seconds centred on them.
float during(float time, float start, float end, float ramp = 0.12F);

/// A sine from 0 at `start`, which stands still before that and after `end`.
float wave(float time, float start, float end, float hertz);

/// A puppet that acts in a video.
class SyntheticSigner : public Puppet {
 public:
  using Puppet::Puppet;

  void film(const std::filesystem::path& file, float seconds, const Script& script,
            int rate = 30) const;
};

/// Writes the RGB pictures that `render` gives for each time in seconds.
void film(const std::filesystem::path& file, float seconds, int rate,
          const std::function<cv::Mat3b(float)>& render);

}  // namespace facetier
