#include "preview/amplified_video.h"

#include <fmt/ranges.h>

#include "core/media/crop.h"
#include "preview/canvas.h"
#include "preview/redrawn_video.h"

namespace facetier {
namespace {

std::string describe(Gains gains) {
  std::string text = gains.shape == gains.appearance
                         ? fmt::format("x{}", gains.shape)
                         : fmt::format("x{}/x{}", gains.shape, gains.appearance);
  if (!gains.prominence) return text;
  return text == "x1" ? "in focus" : text + ", focus";
}

std::string comment_for(std::span<const Panel> panels) {
  std::vector<std::string> gains;
  for (const Panel& panel : panels) {
    if (panel.gains && std::ranges::count(gains, describe(*panel.gains)) == 0)
      gains.push_back(describe(*panel.gains));
  }
  return fmt::format("{} {}: the mouth movements are exaggerated; do not measure from this video",
                     kAmplifiedComment, fmt::join(gains, ", "));
}

void mark(Frame& picture, Gains gains) {
  const int height =
      2 * std::max(std::min(picture.image_size.width, picture.image_size.height) / 56, 7);
  Canvas(picture).label("amplified " + describe(gains), {0, 0}, height, {255, 255, 255});
}

/// Draws the panels of any frame.
class Composer {
 public:
  Composer(std::span<const AmplifiedSigner> signers, std::span<const Panel> panels)
      : signers_(signers), panels_(panels) {
    for (const Panel& panel : panels) whole_ |= panel.area;
  }

  [[nodiscard]] Frame compose(const TrackedFrame& tracked) const {
    const auto& [index, frame, faces] = tracked;
    if (panels_.size() == 1) return amplified(view_of(frame, index, panels_[0]), faces, panels_[0]);

    Frame picture{.time = frame.time, .ticks = frame.ticks, .colour = frame.colour};
    picture.planes = {cv::Mat1b(whole_.size(), 16), cv::Mat1b(whole_.size() / 2, 128),
                      cv::Mat1b(whole_.size() / 2, 128)};
    View view;
    for (size_t i = 0; i < panels_.size(); ++i) {
      const Panel& panel = panels_[i];
      if (i == 0 || panel.close_up != panels_[i - 1].close_up ||
          panel.area.size() != panels_[i - 1].area.size()) {
        view = view_of(frame, index, panel);
      }
      const Frame part = panel.gains
                             ? amplified({clone(view.picture), view.from_image}, faces, panel)
                             : view.picture;
      for (int plane = 0; plane < 3; ++plane) {
        const int step = plane == 0 ? 1 : 2;
        part.planes[plane].copyTo(
            picture.planes[plane]({panel.area.tl() / step, panel.area.br() / step}));
      }
    }
    return picture;
  }

 private:
  struct View {
    Frame picture;
    Transform from_image;
  };

  /// A close-up is enlarged first and amplified after, which keeps a small mouth's movement smooth.
  [[nodiscard]] View view_of(const Frame& frame, size_t index, const Panel& panel) const {
    const cv::Size size = panel.area.size();
    if (!panel.close_up)
      return {upright_copy(frame, size), Transform(Eigen::Scaling(upright_scale(frame, size)))};
    const Transform placement =
        signers_[*panel.close_up].camera.image_from_close_up(index, size.width);
    return {crop_frame(frame, placement, size, Outside::kBlack),
            Transform(Eigen::Affine2f(placement).inverse().affine())};
  }

  [[nodiscard]] Frame amplified(View view, std::span<const std::optional<Face>> faces,
                                const Panel& panel) const {
    if (!panel.gains) return view.picture;
    for (size_t i = 0; i < faces.size(); ++i) {
      if (const std::optional<Face>& face = faces[i])
        signers_[i].amplifier.apply(view.picture, view.from_image, *face, *panel.gains);
    }
    mark(view.picture, *panel.gains);
    return view.picture;
  }

  std::span<const AmplifiedSigner> signers_;
  std::span<const Panel> panels_;
  cv::Rect whole_;
};

}  // namespace

void write_amplified_video(PendingFile& file, const std::filesystem::path& video,
                           const Track& track, std::span<const AmplifiedSigner> signers,
                           const AmplifiedVideoOptions& options, const Progress& progress) {
  std::vector<Person> people(signers.size());
  std::ranges::transform(signers, people.begin(), &AmplifiedSigner::person);
  const Composer composer(signers, options.panels);
  redraw_video(
      file, video, track, people,
      {.sound_from = options.sound && options.slow == 1 ? video : "",
       .comment = comment_for(options.panels),
       .quality = options.quality,
       .hurried = options.hurried,
       .threads = options.threads,
       .excerpt = options.excerpt,
       .slow = options.slow},
      [&](const TrackedFrame& tracked) { return composer.compose(tracked); }, progress);
}

}  // namespace facetier
