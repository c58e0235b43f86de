#include "peer.h"

#include <opencv2/imgproc.hpp>

#include <string_view>

namespace {

cv::Mat tableOf(double (*curve)(double))
{
    cv::Mat table(1, 256, CV_8U);
    for (int level = 0; level < 256; ++level)
        table.at<uchar>(level) = cv::saturate_cast<uchar>(255 * curve(level / 255.));
    return table;
}

cv::Mat vignette(cv::Size size)
{
    cv::Mat shade(size, CV_8UC4);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double away = std::sqrt(2.) * std::hypot((x + 0.5) / size.width - 0.5, (y + 0.5) / size.height - 0.5);
            const auto level = cv::saturate_cast<uchar>(255 * (1 - 0.5 * smoothStep((away - 0.3) / 0.8)));
            shade.at<cv::Vec4b>(y, x) = {level, level, level, 255};
        }
    }
    return shade;
}

} // namespace

bool runPeerJob(const char *job, PeerPicture in, PeerPicture out, double *)
{
    const cv::Mat from(in.height, in.width, CV_8UC4, in.pixels);
    cv::Mat to(out.height, out.width, CV_8UC4, out.pixels);
    const std::string_view name = job;
    if (name == "saturation" || name == "channel mixer") {
        cv::transform(from, to, cv::Matx44f(name == "saturation" ? saturationMatrix : mixerMatrix));
    } else if (name == "gamma") {
        cv::LUT(from, tableOf([](double v) { return std::pow(v, 1 / 2.2); }), to);
    } else if (name.starts_with("five adjustments")) {
        // Gamma and contrast share a table, and the vignette is a picture made beforehand.
        static const cv::Mat shade = vignette(from.size());
        cv::LUT(from, tableOf([](double v) { return (std::pow(v, 1 / 1.2) - 0.5) * 1.1 + 0.5; }), to);
        static cv::Mat between;
        cv::transform(to, between, cv::Matx44f(saturationMatrix));
        cv::LUT(between, tableOf(gentleCurve), between);
        cv::multiply(between, shade, to, 1. / 255);
    } else if (name == "Gaussian, sigma 5") {
        cv::GaussianBlur(from, to, {}, 5, 5, cv::BORDER_REPLICATE);
    } else if (name == "Gaussian, sigma 50") {
        // Three boxes, the usual fast stand-in.
        static cv::Mat between;
        cv::blur(from, to, {99, 99}, {-1, -1}, cv::BORDER_REPLICATE);
        cv::blur(to, between, {101, 101}, {-1, -1}, cv::BORDER_REPLICATE);
        cv::blur(between, to, {101, 101}, {-1, -1}, cv::BORDER_REPLICATE);
    } else if (name.starts_with("median ")) {
        cv::medianBlur(from, to, std::atoi(job + name.find(' ')));
    } else if (name == "dilate 15 x 15") {
        cv::dilate(from, to, cv::getStructuringElement(cv::MORPH_RECT, {15, 15}));
    } else if (name == "rotate 7 degrees") {
        cv::Mat turn = cv::getRotationMatrix2D({float(in.width - 1) / 2, float(in.height - 1) / 2}, -7, 1);
        turn.at<double>(0, 2) += (out.width - in.width) / 2.;
        turn.at<double>(1, 2) += (out.height - in.height) / 2.;
        cv::warpAffine(from, to, turn, to.size(), cv::INTER_LINEAR);
    } else {
        return false;
    }
    return true;
}
