package dev.shakedown.ui.cli;

import java.math.BigDecimal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** An amount of money above zero. */
final class DollarAmount implements ITypeConverter<BigDecimal> {
    @Override
    public BigDecimal convert(String text) {
        if (!text.matches("\\$?(\\d{1,9}(\\.\\d{1,9})?|\\.\\d{1,9})") || !text.matches(".*[1-9].*")) {
            throw new TypeConversionException("'" + text + "' is not an amount above zero, such as 25 or 0.50");
        }
        return new BigDecimal(text.replace("$", ""));
    }
}
