package dev.sitewalk.cli;

import dev.sitewalk.cli.flags.Spelling;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** picocli's complaints, shortened, and never repeating a secret. */
final class UsageErrors {
  private static final String SECRETS =
      "--user|--header|--proxy|--baidu-token|--indexnow-key|--cluster|--browser";
  private static final Pattern SECRET_OPTION =
      Pattern.compile("(" + SECRETS + "|-[uHx])(=.*)?|-[uHx].+");

  private UsageErrors() {}

  static String describe(ParameterException error, List<String> args) {
    String message = String.valueOf(error.getMessage());
    if (error instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      message = unmatched(unmatched.getUnmatched().get(0), error.getCommandLine(), args);
    }
    return message
            .replaceAll("(?<=[/'])[^/'\\s]*:[^'\\s/]*@", "")
            .replaceAll("(" + SECRETS + ")=[^']*|(?<=')(-[uHx])[^']+", "$1$2")
            .replaceFirst("[.]?$", ".")
            .replace("?.", "?")
        + " See --help.";
  }

  private static String unmatched(String argument, CommandLine parser, List<String> args) {
    if (argument.matches("--[\\w-]+(=.*)?|-\\w")) {
      String name = argument.replaceFirst("=.*", "");
      return "There is no option "
          + name
          + Spelling.didYouMean(name, parser.getCommandSpec().optionsMap().keySet());
    }
    if (args.get(0).matches("[a-z]+") && !Commands.NAMES.contains(args.get(0))) {
      return "There is no command '"
          + args.get(0)
          + "'"
          + Spelling.didYouMean(args.get(0), Commands.NAMES);
    }
    // Half of an unquoted secret would arrive here.
    boolean mayBeSecret = args.stream().anyMatch(SECRET_OPTION.asMatchPredicate());
    return "There is one argument too many"
        + (mayBeSecret ? "" : ", '" + argument + "'")
        + "; put quotes around values that hold spaces or *";
  }
}
