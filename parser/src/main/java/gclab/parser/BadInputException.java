package gclab.parser;

/**
 * The user's input cannot be used. The message names what was given, the cause and, where there is
 * one, the fix; it is shown as it is, without a stack trace. Every module throws this one type.
 */
public class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
