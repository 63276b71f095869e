# Summarises what `facetier measure` wrote, in base R: Rscript read_tables.R FOLDER TIER SIGNAL

arguments <- commandArgs(trailingOnly = TRUE)
read_table <- function(kind) {
  file <- file.path(arguments[1], paste0(arguments[2], ".", kind, ".csv"))
  subset(read.csv(file, encoding = "UTF-8"), signal == arguments[3])
}

# A span that was mostly hidden says little.
measures <- subset(read_table("measures"), share_visible >= 0.8)
print(aggregate(cbind(duration_ms, mean, range) ~ label, measures, mean))

contours <- aggregate(value ~ time + label, read_table("contours"), mean)
labels <- unique(contours$label)
pdf(file.path(arguments[1], "contours.pdf"), width = 6, height = 4)
plot(value ~ time, contours, type = "n", xlab = "Share of the span", ylab = arguments[3])
for (i in seq_along(labels)) lines(value ~ time, contours[contours$label == labels[i], ], col = i)
legend("topright", labels, col = seq_along(labels), lty = 1, bty = "n")
invisible(dev.off())
