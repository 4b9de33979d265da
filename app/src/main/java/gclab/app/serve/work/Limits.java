package gclab.app.serve.work;

/**
 * The sizes that whoever starts the server chooses.
 *
 * @param uploadBytes one request's body
 * @param expandedBytes one upload once it is unpacked
 * @param storageBytes all uploads as they were sent
 */
public record Limits(long uploadBytes, long expandedBytes, long storageBytes) {}
