# scripts/setup --oncall makes this image. Any image with Bash and Python will do, if it has what estate.yaml calls.
FROM localhost/shakedown-oncall:1
